export const CLOCK = "M2.5 8a5.5 5.5 0 1 0 1.7-4L2.5 5.6M2.5 2.8v2.8h2.8M8 5.2V8l2 1.4";
export const PENCIL = "m3 13 .7-3 7.1-7.1 2.3 2.3L6 12.3zM9.5 4.2l2.3 2.3";
export const BIN = "M3 4.5h10M6.5 4.5V3h3v1.5M4.3 4.5l.6 8.5h6.2l.6-8.5";
