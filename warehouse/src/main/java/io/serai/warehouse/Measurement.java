package io.serai.warehouse;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The figures of one thing, as its JMX bean shows them.
 *
 * @param type {@code Source}, {@code Route}, {@code View}, {@code Sink}, {@code Member} or {@code
 *     Timeline}
 * @param names what tells it from the others of its type: the other keys in its bean's name
 */
public record Measurement(
    String type, Map<String, String> names, Map<Figure, @Nullable Object> values) {}
