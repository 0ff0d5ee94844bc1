import type { Stretch } from "./state";

/** A line as its reader sees it, with the words in question marked. */
export function Words({ stretches }: { stretches: Stretch[] }) {
  return (
    <>
      {stretches.map((stretch) => {
        const [text, role, isMarked] = stretch;
        const Tag = isMarked ? "mark" : "span";
        return (
          <Tag key={stretch} class={`review-${role}`}>
            {text}
          </Tag>
        );
      })}
    </>
  );
}
