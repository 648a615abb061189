package io.serai.pathways;

/** Identifies one construct of a schema, as AutoMed's {@code <<orders, total>>} does. */
public sealed interface Scheme {
  /** The table that the construct is, or belongs to. */
  Label table();

  /** The kind of construct, as the name of a step spells it. */
  String construct();

  /** A table. Renaming it carries its columns along. */
  record Table(Label table) implements Scheme {
    public Attribute attribute(Label column) {
      return new Attribute(table, column);
    }

    @Override
    public String construct() {
      return "Rel";
    }

    @Override
    public String toString() {
      return "<<" + table + ">>";
    }
  }

  /** A column of a table. */
  record Attribute(Label table, Label column) implements Scheme {
    @Override
    public String construct() {
      return "Att";
    }

    @Override
    public String toString() {
      return "<<" + table + ", " + column + ">>";
    }
  }
}
