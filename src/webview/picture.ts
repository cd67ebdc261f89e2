const SCALE = 2;
/** Browsers refuse a larger canvas, and many viewers a larger picture. */
const LONGEST_SIDE = 16_384;
const MOST_PIXELS = 64e6;

async function draw(svg: string): Promise<HTMLCanvasElement> {
  const image = new Image();
  const address = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  image.src = address;
  await image.decode().finally(() => URL.revokeObjectURL(address));
  const { naturalWidth: width, naturalHeight: height } = image;
  const scale = Math.min(SCALE, LONGEST_SIDE / Math.max(width, height), Math.sqrt(MOST_PIXELS / (width * height)));
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [Math.floor(width * scale), Math.floor(height * scale)];
  canvas.getContext("2d")!.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas;
}

async function pngOf(svg: string): Promise<Blob> {
  const canvas = await draw(svg);
  return new Promise((resolve, reject) =>
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("it is too large")))),
  );
}

/** In base 64. */
export async function rasterize(svg: string): Promise<string> {
  const reader = new FileReader();
  reader.readAsDataURL(await pngOf(svg));
  await new Promise((resolve) => (reader.onloadend = resolve));
  return (reader.result as string).split(",")[1];
}

export async function copyPicture(svg: string): Promise<void> {
  const png = await pngOf(svg);
  // Only a page with the focus may write to the clipboard.
  window.focus();
  await navigator.clipboard.write([new ClipboardItem({ [png.type]: png })]);
}
