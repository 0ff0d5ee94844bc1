import { useState } from "preact/hooks";

/** For a dialog, which hides the window's notices: runs an action, and shows why it failed. */
export function useAttempt() {
  const [failure, setFailure] = useState("");
  const [isBusy, setBusy] = useState(false);
  async function attempt(action: () => Promise<unknown>): Promise<void> {
    setBusy(true);
    setFailure("");
    try {
      await action();
    } catch (error) {
      setFailure(error instanceof Error ? error.message : String(error));
    } finally {
      setBusy(false);
    }
  }
  const shown = failure && (
    <p class="attempt-failure" role="alert">
      {failure}
    </p>
  );
  return { attempt, isBusy, failure: shown };
}
