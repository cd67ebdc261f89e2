# The lines of CSV for the table in mlbench that standard input names.
name <- jsonlite::fromJSON(readLines("stdin", warn = FALSE))
table <- get(data(list = name, package = "mlbench"))
cat(jsonlite::toJSON(capture.output(write.csv(table, row.names = FALSE, na = ""))))
