package io.serai.warehouse.jmx;

import io.serai.core.error.SeraiException;
import io.serai.warehouse.Figure;
import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The kinds of bean, each with what its interface declares. */
@SuppressWarnings("ImmutableEnumChecker") // Nothing changes after the constructor.
enum BeanType {
  TIMELINE(TimelineMXBean.class, Alert.values()),
  SOURCE(SourceMXBean.class, Alert.SCHEMA_CHANGED, Alert.SOURCE_FAILED),
  ROUTE(RouteMXBean.class),
  VIEW(ViewMXBean.class, Alert.VIEW_SUSPENDED),
  SINK(SinkMXBean.class),
  MEMBER(MemberMXBean.class);

  private final Class<?> face;
  private final List<Alert> alerts;
  private final Map<Figure, Method> getters =
      new TreeMap<>(Comparator.comparing(Figure::attribute));
  private final Map<String, About> operations = new HashMap<>();

  BeanType(Class<?> face, Alert... alerts) {
    this.face = face;
    this.alerts = List.of(alerts);
    for (Method method : face.getMethods()) {
      Published it = method.getAnnotation(Published.class);
      if (it == null) {
        operations.put(method.getName(), method.getAnnotation(About.class));
      } else {
        String attribute = method.getName().substring("get".length());
        getters.put(new Figure(attribute, it.key(), it.unit(), it.counter(), it.about()), method);
      }
    }
  }

  /** As in a bean's name. */
  String word() {
    return face.getSimpleName().replace("MXBean", "");
  }

  Class<?> face() {
    return face;
  }

  List<Alert> alerts() {
    return alerts;
  }

  Figure figure(String attribute) {
    return getters.keySet().stream()
        .filter(it -> it.attribute().equals(attribute))
        .findFirst()
        .orElseThrow();
  }

  About operation(String name) {
    return Objects.requireNonNull(operations.get(name));
  }

  Map<Figure, @Nullable Object> read(Object bean) {
    Map<Figure, @Nullable Object> values = new LinkedHashMap<>();
    for (Map.Entry<Figure, Method> getter : getters.entrySet()) {
      try {
        values.put(getter.getKey(), getter.getValue().invoke(bean));
      } catch (ReflectiveOperationException failure) {
        throw SeraiException.from(Objects.requireNonNullElse(failure.getCause(), failure));
      }
    }
    return values;
  }
}
