/** A person's account on the Mac. */
export interface Account {
  name: string;
  uid: number | null;
  /** As the Mac sees it, such as /Users/alex. */
  home: string;
}
