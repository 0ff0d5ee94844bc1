export function Paragraphs() {
  return <div />;
}
