package io.serai.cluster.member;

import com.hazelcast.config.ClassFilter;
import com.hazelcast.config.JavaSerializationFilterConfig;
import com.hazelcast.config.SerializationConfig;
import java.io.ObjectInputFilter;

/** The classes that another member's bytes may name: Hazelcast's, the cluster's and plain ones. */
final class AllowedClasses {
  private static final String HAZELCAST = "com.hazelcast.";

  /** The elements of an array are checked one by one. Exceptions need most of the packages. */
  private static final ClassFilter ALLOWED =
      new ClassFilter()
          .addPrefixes(HAZELCAST, "io.serai.cluster.", "[")
          .addPackages("java.lang", "java.util", "java.util.concurrent", "io.serai.core.error")
          .addClasses(
              "java.lang.invoke.SerializedLambda",
              "java.io.IOException",
              "java.io.UncheckedIOException");

  private AllowedClasses() {}

  static void enforce(SerializationConfig serialization) {
    JavaSerializationFilterConfig filter = new JavaSerializationFilterConfig();
    filter.setDefaultsDisabled(true).setWhitelist(ALLOWED);
    serialization.setJavaSerializationFilterConfig(filter);
    serialization.getCompactSerializationConfig().setZeroConfigFilter(filter);
    filterWholeProcess();
  }

  /** One of Jet's serializers ignores Hazelcast's filter. A filter that the user has set stays. */
  private static synchronized void filterWholeProcess() {
    if (ObjectInputFilter.Config.getSerialFilter() == null) {
      ObjectInputFilter.Config.setSerialFilter(
          ObjectInputFilter.rejectFilter(
              type -> !ALLOWED.isListed(type.getName()) && isHazelcastReading(),
              ObjectInputFilter.Status.UNDECIDED));
    }
  }

  /** JMX and the drivers of sources read objects too, and are left alone. */
  private static boolean isHazelcastReading() {
    return StackWalker.getInstance()
        .walk(frames -> frames.anyMatch(frame -> frame.getClassName().startsWith(HAZELCAST)));
  }
}
