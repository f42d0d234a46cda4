// What the extension and the preview's page tell each other.

export interface Shader {
  /** It needs no other file. */
  text: string;
  kind: string;
}

/** All that the page shows. Each one replaces the last. */
export interface View {
  /** Changes when another shader is shown, and not when this one is edited. */
  subject: number;
  name?: string;
  /** The last text of this subject that had no error. */
  shader?: Shader;
  /** Why that is not the text of now. */
  problem?: { message: string; place?: string };
}

/** The page has started, or the user has asked for the place of the problem. */
export type Request = "ready" | "reveal";
