# rpart's best grouping of one category column, and the improvement it reports.
library(rpart)

answer <- function(case) {
  x <- factor(unlist(case$x))
  y <- unlist(case$y)
  control <- rpart.control(maxdepth = 1, cp = -1, minsplit = 2, minbucket = 1, xval = 0)
  fit <- if (is.character(y)) {
    rpart(factor(y) ~ x, parms = list(split = case$split), control = control)
  } else {
    rpart(y ~ x, control = control)
  }
  list(improve = fit$splits[1, "improve"], left = I(levels(x)[fit$csplit[1, ] == 1]))
}

cases <- jsonlite::fromJSON(file("stdin"), simplifyVector = FALSE)
cat(jsonlite::toJSON(lapply(cases, answer), auto_unbox = TRUE, digits = NA))
