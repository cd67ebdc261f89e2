import { expect, test } from "vitest";
import { readColumn } from "../../read";

test.each([
  ["15. März 2024", "1. Oktober 2023", "24. Dez. 2022"],
  ["15-Mrz-24", "01-Okt-23", "24-Dez-22"],
  ["15 mars 2024", "1er octobre 2023", "24 déc. 2022"],
  ["15 de marzo de 2024", "1 oct 2023", "24-dic-22"],
  ["15 de março de 2024", "01/out/2023", "24 DEZ 2022"],
  ["15 mrt 2024", "1 oktober 2023", "24 december 2022"],
  ["15 marca 2024", "1 października 2023", "24 gru 2022"],
  ["15 марта 2024 г.", "1 октября 2023", "24 дек. 2022"],
  ["15 Mart 2024", "1 EKİM 2023", "24 ARALIK 2022"],
])("%s and the like are dates", async (...cells) => {
  expect((await readColumn(cells)).cells).toEqual([
    Date.UTC(2024, 2, 15),
    Date.UTC(2023, 9, 1),
    Date.UTC(2022, 11, 24),
  ]);
});

test("a month alone, and a time after the day", async () => {
  const { cells } = await readColumn(["août 2024", "3 juil. 2024 10:30"]);
  expect(cells).toEqual([Date.UTC(2024, 7), Date.UTC(2024, 6, 3, 10, 30)]);
});

test.each([
  ["Set 1001", "Set 1002"],
  ["Gen 11", "Gen 12"],
  ["3 jui 2024", "4 jui 2024"],
  ["31 février 2024", "30 février 2024"],
])("%s is no date", async (...cells) => {
  expect((await readColumn(cells)).type).toBe("category");
});
