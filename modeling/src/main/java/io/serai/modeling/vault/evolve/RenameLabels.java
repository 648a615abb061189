package io.serai.modeling.vault.evolve;

import io.serai.catalog.Attribute;
import io.serai.catalog.vault.Amendment.Operator;
import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.ArrayShape;
import io.serai.core.value.CompositeBuilder;
import io.serai.core.value.Composites;
import io.serai.core.value.Value;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The whole history takes an enum's new labels, in arrays too. */
final class RenameLabels implements AttributeRule {
  @Override
  public Operator operator() {
    return Operator.WIDEN_DOMAIN;
  }

  @Override
  public @Nullable String apply(AttributeChange change) {
    Attribute stored = change.stored();
    Attribute proposed = change.proposed();
    if (stored == null || proposed == null) {
      return null;
    }
    Type type = proposed.type();
    List<String> renamed = labels(change.labels().follow(stored.type(), type));
    if (renamed.equals(labels(stored.type()))
        || stored.type().isArray() != type.isArray()
        || !labels(type).containsAll(renamed)
        || Set.copyOf(renamed).size() < renamed.size()) {
      return null;
    }
    change.table().convert(stored.number(), type, it -> relabel(it, type, renamed));
    return "%s takes the new labels of %s".formatted(change.called(), type);
  }

  private static List<String> labels(Type type) {
    Type element = type.isArray() ? type.element() : type;
    return element.kind() == Kind.ENUM ? element.labels() : List.of();
  }

  /** Takes the new name of each label of the value's own type, in that type's order. */
  private static Value relabel(Value value, Type type, List<String> renamed) {
    if (value.isNull()) {
      return Value.nullOf(type);
    }
    Heap heap = new Heap();
    if (!type.isArray()) {
      String label = renamed.get(value.type().labels().indexOf(value.toString()));
      return Value.of(type, Words.of(label, heap), heap);
    }
    CompositeBuilder array = new CompositeBuilder(type).start();
    for (int i = 0; i < Composites.count(value.word(), value.heap()); i++) {
      array.add(relabel(value.member(i), type.element(), renamed));
    }
    return Value.of(
        type, array.finish(new ArrayShape().like(value.word(), value.heap()), heap), heap);
  }
}
