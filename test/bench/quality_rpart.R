# Held-out score and leaves of rpart's default tree.
library(rpart)

request <- jsonlite::fromJSON(file("stdin"), simplifyMatrix = FALSE, simplifyDataFrame = FALSE)
regression <- request$task == "regression"
data <- data.frame(setNames(request$columns, paste0("x", seq_along(request$columns))), y = request$y, stringsAsFactors = TRUE)

answer <- function(split) {
  fit <- rpart(y ~ ., data[split$train + 1, ], xval = 0)
  test <- data[split$test + 1, ]
  score <- if (regression) {
    1 - sum((predict(fit, test) - test$y)^2) / sum((test$y - mean(test$y))^2)
  } else {
    mean(predict(fit, test, type = "class") == test$y)
  }
  list(score = score, leaves = sum(fit$frame$var == "<leaf>"))
}

cat(jsonlite::toJSON(lapply(request$splits, answer), auto_unbox = TRUE, digits = NA))
