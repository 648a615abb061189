package io.serai.pathways;

/** One of AutoMed's five primitive transformations. Each changes one construct of a schema. */
public sealed interface Step {
  /** The step that undoes this one. */
  Step inverse();

  /** Makes the change, or throws if it does not fit the schema. */
  void applyTo(Schema.Builder schema);

  /** Makes a construct whose data the query derives from the rest of the schema. */
  record Add(Scheme scheme, String query) implements Step {
    @Override
    public Step inverse() {
      return new Delete(scheme, query);
    }

    @Override
    public void applyTo(Schema.Builder schema) {
      schema.put(scheme, new Extent.Derived(scheme, query));
    }

    @Override
    public String toString() {
      return "add" + scheme.construct() + "(" + scheme + ", " + query + ")";
    }
  }

  /** Removes a construct whose data the query can derive from what is left. */
  record Delete(Scheme scheme, String query) implements Step {
    @Override
    public Step inverse() {
      return new Add(scheme, query);
    }

    @Override
    public void applyTo(Schema.Builder schema) {
      schema.remove(scheme);
    }

    @Override
    public String toString() {
      return "delete" + scheme.construct() + "(" + scheme + ", " + query + ")";
    }
  }

  /** Makes a construct whose data cannot be derived. */
  record Extend(Scheme scheme) implements Step {
    @Override
    public Step inverse() {
      return new Contract(scheme);
    }

    @Override
    public void applyTo(Schema.Builder schema) {
      schema.put(scheme, new Extent.Unknown(scheme));
    }

    @Override
    public String toString() {
      return "extend" + scheme.construct() + "(" + scheme + ")";
    }
  }

  /** Removes a construct whose data cannot be derived from what is left. */
  record Contract(Scheme scheme) implements Step {
    @Override
    public Step inverse() {
      return new Extend(scheme);
    }

    @Override
    public void applyTo(Schema.Builder schema) {
      schema.remove(scheme);
    }

    @Override
    public String toString() {
      return "contract" + scheme.construct() + "(" + scheme + ")";
    }
  }

  /** Gives a construct another scheme and leaves its data alone. */
  record Rename(Scheme from, Scheme to) implements Step {
    @Override
    public Step inverse() {
      return new Rename(to, from);
    }

    @Override
    public void applyTo(Schema.Builder schema) {
      schema.rename(from, to);
    }

    @Override
    public String toString() {
      return "rename" + from.construct() + "(" + from + ", " + to + ")";
    }
  }
}
