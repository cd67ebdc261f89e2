import type { JSX } from "preact";

export function Swatch({ color, opacity }: { color: string; opacity?: number }): JSX.Element {
  return (
    <svg class="swatch" viewBox="0 0 11 11" aria-hidden="true">
      <rect x="0.5" y="0.5" width="10" height="10" rx="2.5" fill={color} fill-opacity={opacity} stroke={color} />
    </svg>
  );
}
