// Walking along links with the arrow keys.

import type { Chart, Spot } from "./chart";

type Way = "onward" | "back";

export interface Step {
  spot: Spot;
  /** Which it is, from 1, of how many that the step could have gone to. */
  place: number;
  among: number;
}

export class Trail {
  /** Each step taken, so that the opposite key retraces it. */
  private steps: { from: string; to: string; way: Way }[] = [];

  /** `across` gives a spot's place from left to right. */
  constructor(private readonly across: (key: string) => number) {}

  follow(chart: Chart, here: string, way: Way): Step | undefined {
    const last = this.lastStep(here);
    const options = this.options(chart, here, way);
    const origin = last && last.way !== way && options.find((each) => each.key === last.from);
    const spot = origin || options[0];
    if (!spot) return undefined;
    // After a step down is retraced, left and right go on from the step before it.
    if (origin && this.steps.length > 1) this.steps.pop();
    else this.steps.push({ from: here, to: spot.key, way });
    const { from, way: taken } = this.steps.at(-1) ?? { from: here, way };
    return placed(spot, this.options(chart, from, taken));
  }

  /** To another of the places that the last step could have gone to. */
  sidestep(chart: Chart, here: string, by: 1 | -1): Step | undefined {
    let last = this.lastStep(here);
    if (!last) {
      const [source] = this.options(chart, here, "back");
      if (!source) return undefined;
      last = { from: source.key, to: here, way: "onward" };
      this.steps.push(last);
    }
    const options = this.options(chart, last.from, last.way);
    const spot = options.at((options.findIndex((each) => each.key === here) + by) % options.length);
    if (!spot || spot.key === here) return undefined;
    last.to = spot.key;
    return placed(spot, options);
  }

  private lastStep(here: string) {
    if (this.steps.at(-1)?.to !== here) this.steps = [];
    return this.steps.at(-1);
  }

  private options(chart: Chart, key: string, way: Way): Spot[] {
    return chart
      .next(key, way)
      .filter((each) => each.key !== key)
      .sort((a, b) => this.across(a.key) - this.across(b.key));
  }
}

function placed(spot: Spot, options: Spot[]): Step {
  return { spot, place: options.indexOf(spot) + 1, among: options.length };
}
