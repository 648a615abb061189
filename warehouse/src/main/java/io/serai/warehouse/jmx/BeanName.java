package io.serai.warehouse.jmx;

import com.google.common.collect.ImmutableMap;
import io.serai.catalog.View;
import java.util.regex.Pattern;
import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;

/** Which of a warehouse's beans is meant. */
record BeanName(BeanType type, ImmutableMap<String, String> keys) {
  static final BeanName TIMELINE = new BeanName(BeanType.TIMELINE, ImmutableMap.of());

  private static final Pattern NEEDS_NO_QUOTES = Pattern.compile("[\\w.]+");

  static BeanName source(String name) {
    return new BeanName(BeanType.SOURCE, ImmutableMap.of("name", name));
  }

  static BeanName sink(String name) {
    return new BeanName(BeanType.SINK, ImmutableMap.of("name", name));
  }

  static BeanName member(String name) {
    return new BeanName(BeanType.MEMBER, ImmutableMap.of("name", name));
  }

  static BeanName view(View view) {
    return new BeanName(
        BeanType.VIEW, ImmutableMap.of("schema", view.schema(), "name", view.name()));
  }

  static BeanName route(String kind, String owner, String id) {
    return new BeanName(BeanType.ROUTE, ImmutableMap.of("kind", kind, "owner", owner, "name", id));
  }

  ObjectName in(String warehouse) throws MalformedObjectNameException {
    StringBuilder name = new StringBuilder("serai:warehouse=" + warehouse + ",type=" + type.word());
    keys.forEach((key, value) -> name.append(',').append(key).append('=').append(quoted(value)));
    return new ObjectName(name.toString());
  }

  private static String quoted(String text) {
    return NEEDS_NO_QUOTES.matcher(text).matches() ? text : ObjectName.quote(text);
  }
}
