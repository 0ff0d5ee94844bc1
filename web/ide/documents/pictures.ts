import { say } from "../core/wording";
import { changeFiles } from "./store";

/** For the `accept` of a file field. */
export const PICTURE_ENDINGS = ".png,.jpg,.jpeg,.gif,.webp,.svg";
const LARGEST_MEGABYTES = 100;

export const isPicture = (path: string) =>
  PICTURE_ENDINGS.split(",").some((ending) => path.toLowerCase().endsWith(ending));

/** Copies it into the book's `pictures` folder, and gives the path by which any story can show it. */
export async function addPicture(file: File): Promise<string> {
  return changeFiles("add-picture", { name: file.name, data: await base64Of(file) });
}

export async function base64Of(file: File): Promise<string> {
  if (file.size > LARGEST_MEGABYTES * 2 ** 20) {
    throw new Error(say("documents.too-large", { path: file.name, limit: LARGEST_MEGABYTES }));
  }
  const address = await new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
  return address.split(",")[1] ?? "";
}
