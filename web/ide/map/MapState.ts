// What the map shows and where the author is on it. It does nothing while the pane is hidden.

import { computed, effect, signal, untracked } from "@preact/signals";
import { overview } from "../core/book";
import { currentParagraph, playedPath, playFrom, reveal } from "../core/navigation";
import { preference } from "../core/preferences";
import { isDark } from "../core/theme";
import { say } from "../core/wording";
import { screenReaderText } from "./descriptions";
import { type Graph, type GraphNode, graphOf } from "./graph";
import { LinkNavigator } from "./LinkNavigator";
import { type Neighbourhood, type Scene, SceneBuilder } from "./scene";
import { Viewport } from "./Viewport";

export const DEPTHS = [1, 2, 3];

export class MapState {
  /** How many steps of a neighbourhood are shown, or 0 for the whole book. */
  readonly depth = preference("map-depth", 0);
  readonly graph = computed(() => graphOf(overview.value));
  readonly scene = signal<Scene | undefined>(undefined);
  readonly failure = signal("");
  readonly hovered = signal<string | undefined>(undefined);
  readonly found = signal<readonly string[]>([]);
  /** For a screen reader. */
  readonly announcement = signal("");
  /** It follows the cursor, but the keys can walk on from there. */
  private readonly chosen = signal<string | undefined>(undefined);
  readonly current = computed(() => this.graph.value.get(this.chosen.value));
  viewport?: Viewport;

  private readonly centre = computed(() =>
    this.depth.value ? (this.current.value ?? this.graph.value.start)?.key : undefined,
  );
  private readonly sceneBuilder = new SceneBuilder();
  private readonly navigator = new LinkNavigator((key) =>
    // A neighbourhood is laid out anew at each step, so there the written order holds.
    this.depth.peek() ? 0 : (this.scene.peek()?.shape(key)?.box[0] ?? 0),
  );
  /** The map moves for what has changed, and not each time that its pane is shown. */
  private readonly seen: { cursor?: string; played?: string } = {};
  private wanted?: { graph: Graph; scope?: Neighbourhood };
  private isBuildingScene = false;

  attach(canvas: HTMLCanvasElement): () => void {
    const viewport = new Viewport(canvas, () => {
      this.hovered.value = undefined;
    });
    this.viewport = viewport;
    return () => viewport.close();
  }

  /** Follows the book, the cursor and the play, until what it returns is called. */
  follow(): () => void {
    const cursorKey = computed(() => currentParagraph.value?.key);
    const lastPlayed = computed(() => playedPath.value.at(-1));
    const stops = [
      effect(() => {
        if (lastPlayed.value !== this.seen.played) this.viewport?.bringIntoSight(lastPlayed.value);
        this.seen.played = lastPlayed.value;
      }),
      effect(() => {
        if (!cursorKey.value || cursorKey.value === this.seen.cursor) return;
        this.seen.cursor = this.chosen.value = cursorKey.value;
        this.viewport?.bringIntoSight(cursorKey.value);
      }),
      effect(() => {
        const [centre, depth] = [this.centre.value, this.depth.value];
        this.wanted = { graph: this.graph.value, scope: centre ? { centre, depth } : undefined };
        untracked(() => void this.buildScene());
      }),
      effect(() =>
        this.viewport?.mark({
          current: this.chosen.value,
          hovered: this.hovered.value,
          played: playedPath.value,
          found: this.found.value,
        }),
      ),
      isDark.subscribe(() => this.viewport?.recolour()),
    ];
    return () => {
      for (const stop of stops) stop();
      this.wanted = undefined;
    };
  }

  /** One layout at a time, so that a large book does not build up a queue of them. */
  private async buildScene(): Promise<void> {
    if (this.isBuildingScene) return;
    this.isBuildingScene = true;
    while (this.wanted) {
      const { graph, scope } = this.wanted;
      this.wanted = undefined;
      try {
        const before = this.scene.peek();
        const scene = graph.nodes.length
          ? await this.sceneBuilder.buildScene(graph, scope)
          : undefined;
        this.viewport?.show(scene);
        this.scene.value = scene;
        this.failure.value = "";
        const key = this.chosen.peek();
        if (before && !before.shape(key)) this.viewport?.bringIntoSight(key);
      } catch (error) {
        this.failure.value = error instanceof Error ? error.message : String(error);
      }
    }
    this.isBuildingScene = false;
  }

  /** Shows it on the map, close enough to read, and says what it is. */
  goTo(node: GraphNode | undefined, preface = ""): void {
    if (!node) return;
    this.chosen.value = node.key;
    this.hovered.value = undefined;
    if (!this.depth.peek()) this.viewport?.bringIntoSight(node.key, true);
    this.announcement.value =
      preface + screenReaderText(this.graph.peek(), node, playedPath.peek());
  }

  walk(way: "onward" | "back" | 1 | -1): void {
    const graph = this.graph.peek();
    const here = this.current.peek()?.key;
    if (here === undefined) {
      this.goTo(graph.start);
      return;
    }
    const isSideways = typeof way === "number";
    const step = isSideways
      ? this.navigator.toSibling(graph, here, way)
      : this.navigator.follow(graph, here, way);
    if (!step) {
      this.announcement.value = say(`map.no-way-${isSideways ? "aside" : way}`);
      return;
    }
    const { node, place, among } = step;
    this.goTo(node, among > 1 ? `${say("map.one-of", { place, among })}: ` : "");
  }

  /** In the editor. */
  open(node: GraphNode | undefined, focus: boolean): void {
    if (!node) return;
    this.chosen.value = node.key;
    reveal({ ...node.place, start: node.place.end }, focus);
  }

  play(node: GraphNode | undefined): void {
    if (node?.state === "written") playFrom(node.key);
  }
}
