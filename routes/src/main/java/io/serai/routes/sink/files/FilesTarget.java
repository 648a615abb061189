package io.serai.routes.sink.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableList;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.sink.Delivery;
import io.serai.core.sink.Shape;
import io.serai.core.sink.SinkSettings;
import io.serai.routes.feed.Json;
import io.serai.routes.option.Options;
import io.serai.routes.sink.Changes;
import io.serai.routes.sink.Target;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;

/**
 * A folder of numbered files. Each is written under a hidden name, committed by a marker in the
 * data folder, and then renamed. So a reader may remove files, and still none comes twice.
 */
final class FilesTarget implements Target {
  private static final String MARKERS = "sinks";

  private final SinkSettings settings;
  private final Path folder;
  private final String prefix;
  private final ChangeFormat format;
  private final Path markers;
  private final Path marker;

  private enum Format {
    JSONL,
    CSV
  }

  /**
   * The last delivery that was committed, and the file that it was to become.
   *
   * @param epoch that of the leader who wrote it; 0, and left out, for a single node
   */
  record Marker(
      long delivery, String file, @JsonInclude(JsonInclude.Include.NON_DEFAULT) long epoch) {}

  FilesTarget(SinkSettings settings, Options options) {
    this.settings = settings;
    String hint = "Give the path of a folder.";
    if (options.required("path").isBlank()) {
      throw options.invalidValue("path").hint(hint);
    }
    this.folder = options.parsed("path", Path::of, hint).orElseThrow().toAbsolutePath().normalize();
    this.prefix = options.required("prefix");
    if (!prefix.matches("[^./\\\\\\p{Cntrl}][^/\\\\\\p{Cntrl}]{0,99}")) {
      throw options.invalidValue("prefix").hint("Give the start of a file's name, with no folder.");
    }
    boolean escapes = options.flag("escape_formulas", true);
    this.format =
        options.choice("format", Format.JSONL) == Format.CSV ? new Csv(escapes) : new JsonLines();
    this.markers = settings.folder().resolve(MARKERS);
    this.marker = markers.resolve(settings.identity());
  }

  @Override
  public void attach(Shape shape) throws IOException {
    if (folder.startsWith(settings.folder().normalize())) {
      throw Options.invalid("a files sink cannot write inside the data folder");
    }
    Files.createDirectories(folder);
    Path trial = hidden(0);
    Files.write(trial, new byte[0]);
    Files.delete(trial);
  }

  @Override
  public long open(CamelContext camel) throws IOException {
    Files.createDirectories(folder);
    Files.createDirectories(markers);
    Marker last = finish();
    boolean isInStep =
        last != null
            && Stream.of(true, false)
                .anyMatch(whole -> file(last.delivery(), whole).toString().equals(last.file()));
    return last != null && isInStep ? last.delivery() : 0;
  }

  @Override
  public long greatestNumberInUse() throws IOException {
    long highest = 0;
    Pattern ours = Pattern.compile(Pattern.quote(prefix) + "-(\\d{12,18})(-snapshot)?\\.\\w+");
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
      for (Path file : files) {
        Matcher name = ours.matcher(file.getFileName().toString());
        if (name.matches()) {
          highest = Math.max(highest, Long.parseLong(name.group(1)));
        }
      }
    }
    return highest;
  }

  @Override
  public boolean deliver(Delivery delivery) throws IOException {
    if (!Changes.canBeApplied(delivery)) {
      return false;
    }
    Path file = file(delivery.number(), delivery.isWhole());
    if (Files.exists(file)) {
      throw new FileAlreadyExistsException(file.toString());
    }
    write(hidden(delivery.number()), out -> format.write(delivery, out));
    sync(folder);
    Marker next = new Marker(delivery.number(), file.toString(), settings.term().epoch());
    settings.folderWriter().replace(marker, UTF_8.encode(Json.write(next)));
    Files.move(hidden(delivery.number()), file);
    sync(folder);
    return true;
  }

  @Override
  public void close() {}

  @Override
  public void detach() throws IOException {
    finish();
    settings.folderWriter().delete(marker);
  }

  @Override
  public SeraiException explain(Throwable failure) {
    if (failure instanceof IOException) {
      return settings
          .error(SqlState.IO_ERROR, "cannot write to " + folder + ": " + failure)
          .hint("See that it is a folder that Serai may write to, and that its disk has room.");
    }
    return SeraiException.from(failure);
  }

  /** Publishes what a crash has left committed, and removes what it has left half written. */
  private @Nullable Marker finish() throws IOException {
    Marker last = Files.exists(marker) ? Json.read(Files.readString(marker), Marker.class) : null;
    List<Path> hidden = hiddenFiles();
    // Neither the marker nor any of these files is a successor's.
    settings.term().confirm();
    if (last != null) {
      Path file = Path.of(last.file());
      Path unpublished = file.resolveSibling(hiddenName(last.delivery(), last.epoch()));
      if (Files.exists(unpublished)) {
        Files.move(unpublished, file);
      }
    }
    for (Path file : hidden) {
      Files.deleteIfExists(file);
    }
    return last;
  }

  private List<Path> hiddenFiles() throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, hiddenName("*"))) {
      return ImmutableList.copyOf(files);
    }
  }

  private Path file(long delivery, boolean isWhole) {
    String number = Strings.padStart(Long.toString(delivery), 12, '0');
    return folder.resolve(
        prefix + "-" + number + (isWhole ? "-snapshot." : ".") + format.extension());
  }

  private Path hidden(long delivery) {
    return folder.resolve(hiddenName(delivery, settings.term().epoch()));
  }

  /** Each leader has names of its own, since one that wakes goes on writing. */
  private String hiddenName(long delivery, long epoch) {
    return hiddenName(epoch == 0 ? Long.toString(delivery) : delivery + "_" + epoch);
  }

  private String hiddenName(String delivery) {
    return ".serai_" + settings.identity() + "_" + delivery + ".tmp";
  }

  private static void write(Path file, Content content) throws IOException {
    try (FileChannel channel = FileChannel.open(file, CREATE, TRUNCATE_EXISTING, WRITE);
        Writer out =
            new BufferedWriter(new OutputStreamWriter(Channels.newOutputStream(channel), UTF_8))) {
      content.writeTo(out);
      out.flush();
      channel.force(true);
    }
  }

  private static void sync(Path directory) throws IOException {
    try (FileChannel channel = FileChannel.open(directory)) {
      channel.force(true);
    }
  }

  private interface Content {
    void writeTo(Writer out) throws IOException;
  }
}
