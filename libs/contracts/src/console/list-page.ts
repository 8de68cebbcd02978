/** Entries on a page of tables or of exceptions. */
export const LIST_PAGE = 50;
