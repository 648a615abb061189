package io.serai.sql.evolution;

import io.serai.catalog.Attribute;
import io.serai.catalog.Relation;
import io.serai.catalog.TableChange;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The enum labels that a transaction has renamed. They are found statement by statement, since at
 * its end a renamed label looks just like a new enum of the same name.
 */
public final class RenamedLabels {
  private final List<Rename> renames = new ArrayList<>();

  private record Rename(String enumeration, String from, String to) {}

  public RenamedLabels(List<TableChange> changes) {
    for (TableChange change : changes) {
      Relation before = change.before();
      Relation after = change.after();
      if (before != null && after != null) {
        for (Attribute was : before.columns()) {
          Attribute is = after.numbered(was.number());
          if (is != null) {
            compare(element(was.type()), element(is.type()));
          }
        }
      }
    }
  }

  /** A type as a view or a vault knows it, under the names that a column of it has today. */
  public Type follow(Type known, Type today) {
    Type was = element(known);
    Type is = element(today);
    if (was.kind() != Kind.ENUM || is.kind() != Kind.ENUM) {
      return known;
    }
    List<String> labels = was.labels().stream().map(label -> follow(label, was, is)).toList();
    String name = is.labels().containsAll(labels) ? is.enumName() : was.enumName();
    Type followed = Type.enumeration(name, labels);
    return known.isArray() ? Type.arrayOf(followed) : followed;
  }

  /** A label that exists means what it says. */
  private String follow(String label, Type was, Type is) {
    if (is.labels().contains(label)) {
      return label;
    }
    String later = label;
    for (Rename rename : renames) {
      if (rename.from().equals(later)
          && List.of(was.enumName(), is.enumName()).contains(rename.enumeration())) {
        later = rename.to();
      }
    }
    return later;
  }

  private void compare(Type was, Type is) {
    List<String> from = was.labels();
    List<String> to = is.labels();
    if (was.kind() == Kind.ENUM
        && was.enumName().equals(is.enumName())
        && from.size() == to.size()) {
      int[] differing =
          IntStream.range(0, from.size()).filter(i -> !from.get(i).equals(to.get(i))).toArray();
      if (differing.length == 1) {
        renames.add(new Rename(was.enumName(), from.get(differing[0]), to.get(differing[0])));
      }
    }
  }

  private static Type element(Type type) {
    return type.isArray() ? type.element() : type;
  }
}
