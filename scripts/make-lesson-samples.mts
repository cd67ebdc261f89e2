// Writes the small tables in media/samples, each made to show one thing.
import { writeFileSync } from "node:fs";
import { shuffler } from "d3-array";
import { randomLcg } from "d3-random";

type Row = (string | number)[];

const random = randomLcg(0.25);
const shuffle = shuffler(random);
const times = (count: number, ...row: Row): Row[] => Array.from({ length: count }, () => row);

function write(name: string, header: string, rows: Row[]): void {
  writeFileSync(`media/samples/${name}.csv`, [header, ...rows].map((row) => `${row}\n`).join(""));
}

write(
  "eight-rows",
  "x,label",
  [..."AABABBBB"].map((label, index) => [index + 1, label]),
);
write(
  "regression",
  "x,y",
  [-6, -4, -2, 0, 3, 5, 7, 9].map((y, index) => [index + 1, y]),
);

// A gives (300, 100) and (100, 300). B gives (200, 400) and (200, 0).
write(
  "error-tie",
  "A,B,colour",
  shuffle([
    ...times(150, "left", "left", "blue"),
    ...times(150, "left", "right", "blue"),
    ...times(50, "right", "left", "blue"),
    ...times(50, "right", "right", "blue"),
    ...times(100, "left", "left", "orange"),
    ...times(300, "right", "left", "orange"),
  ]),
);

write(
  "xor",
  "hall_switch,loft_switch,light",
  shuffle([
    ...times(10, "up", "up", "off"),
    ...times(10, "up", "down", "on"),
    ...times(10, "down", "up", "on"),
    ...times(10, "down", "down", "off"),
  ]),
);

// Only homework matters. Desks, travel and lunch are dealt at random.
const pupils = shuffle([
  ...times(36, "done", "pass"),
  ...times(12, "done", "fail"),
  ...times(12, "skipped", "pass"),
  ...times(36, "skipped", "fail"),
]);
const deal = (levels: string[]): string[] => shuffle(pupils.map((_, index) => levels[index % levels.length]));
const desks = deal([..."ABCDEFGH"].flatMap((aisle) => [1, 2, 3, 4].map((place) => `${aisle}${place}`)));
const [travel, lunch] = [deal(["bus", "bike", "walk"]), deal(["canteen", "packed"])];
write(
  "noise-column",
  "desk,travel,lunch,homework,result",
  pupils.map((row, index) => [desks[index], travel[index], lunch[index], ...row]),
);

// A plant thrives when its water suits its sun, so neither says anything alone. Its foliage gives a weak hint.
write(
  "look-ahead",
  "sun_hours,water_ml,foliage,plant",
  Array.from({ length: 400 }, () => {
    const [sun, water] = [1 + Math.floor(10 * random()), 50 + 10 * Math.floor(30 * random())];
    const thrives = (sun > 5 === water >= 200) !== random() < 0.05;
    return [sun, water, thrives === random() < 0.72 ? "glossy" : "dull", thrives ? "thrives" : "wilts"];
  }),
);
