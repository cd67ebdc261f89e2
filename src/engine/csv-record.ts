export { csvRecord } from "../table/csv/write-csv";
