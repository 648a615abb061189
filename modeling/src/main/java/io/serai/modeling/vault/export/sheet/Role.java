package io.serai.modeling.vault.export.sheet;

/** What a row of the sheet says of its columns. */
enum Role {
  BUSINESS_KEY("business key", "It is part of the key of the hub in Vault table."),
  ATTRIBUTE("attribute", "Its history goes to the satellite in Vault table."),
  LEFT_OUT("left out", "The vault does not keep it. With no Column, that holds for the table."),
  LINK("link", "These columns are a foreign key, whose link is named in Vault table."),
  LINK_KEY("link key", "The table is many-to-many, and is the link in Vault table."),
  PARENT_KEY("parent key", "The rows repeat within a record, whose hub is in Vault table."),
  SUB_KEY("sub-key", "It tells apart the rows within one such record."),
  SETTING("setting", "Column names an option of the vault, and Value gives it.");

  private final String word;
  private final String meaning;

  Role(String word, String meaning) {
    this.word = word;
    this.meaning = meaning;
  }

  String meaning() {
    return meaning;
  }

  @Override
  public String toString() {
    return word;
  }
}
