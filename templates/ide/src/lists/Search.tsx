export function Search() {
  return <div />;
}
