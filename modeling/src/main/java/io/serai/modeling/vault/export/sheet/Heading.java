package io.serai.modeling.vault.export.sheet;

/** The columns of the sheet, in the order in which they are written. */
enum Heading {
  SOURCE("Source", 14),
  TABLE("Table", 24),
  COLUMN("Column", 28),
  TYPE("Type", 26),
  ROLE("Role", 15),
  POSITION("Position", 11),
  VAULT_TABLE("Vault table", 34),
  VAULT_COLUMN("Vault column", 28),
  VALUE("Value", 16);

  private final String title;
  private final int width;

  Heading(String title, int width) {
    this.title = title;
    this.width = width;
  }

  /** In characters. */
  int width() {
    return width;
  }

  /** If one of these were misspelt, its edits would be passed over. */
  boolean isRequired() {
    return this != TYPE && this != VALUE;
  }

  @Override
  public String toString() {
    return title;
  }
}
