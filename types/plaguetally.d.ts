// The page's generated loader, which sits beside public/'s files once built.
export default function init(): Promise<unknown>;
