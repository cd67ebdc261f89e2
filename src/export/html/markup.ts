export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

export function swatch(color: string, opacity: number = 1): string {
  const paint = `fill="${color}" fill-opacity="${opacity}" stroke="${color}"`;
  return `<svg class="swatch" width="12" height="12"><rect x="0.5" y="0.5" width="11" height="11" rx="3" ${paint}/></svg>`;
}
