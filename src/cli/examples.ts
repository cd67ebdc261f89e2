/** By command, what each example is for and its arguments. The tests run them in this order on the churn sample. */
const EXAMPLES: Record<string, Record<string, string>> = {
  columns: {
    "Check how a file is read": "churn.csv",
    "Read a column of numbers as categories": "churn.csv --type satisfaction=category",
  },
  fit: {
    "Fit a tree, sized by cross-validation, and save it": "churn.csv --target churned --save churn.tree.json",
    "Draw two levels by entropy": "churn.csv --target churned --criterion entropy --max-depth 2 --format svg > t.svg",
    "Predict a number from chosen columns": "churn.csv --target monthly_charge --features internet,contract",
  },
  segments: {
    "List the leaves as rules, with the rate to expect on new rows": "churn.csv --target churned",
    "Write them for a spreadsheet": "churn.csv --target churned --format csv > segments.csv",
  },
  splits: {
    "See the gain of every threshold": "churn.csv --target churned --column support_calls",
  },
  compare: {
    "See where error and Gini choose differently": "churn.csv --target churned --criteria gini,error --max-depth 2",
  },
  predict: {
    "Score a file into a new one": "churn.tree.json churn.csv --output scored.csv",
  },
  export: {
    "Write a query for a database": "churn.tree.json --format sql --dialect postgresql --table customers",
    "Write a Python module": "churn.tree.json --format python --output churn.py",
  },
};

/** The end of a command's help. */
export function examplesOf(command: string): string {
  const examples = Object.entries(EXAMPLES[command]).map(([aim, args]) => `  # ${aim}\n  splitlens ${command} ${args}`);
  return `\nExamples:\n${examples.join("\n\n")}`;
}

export const OVERVIEW = `
Examples:
  splitlens columns churn.csv
  splitlens fit churn.csv --target churned --save churn.tree.json
  splitlens export churn.tree.json --format sql

"splitlens help COMMAND" gives a command's options and more examples.`;
