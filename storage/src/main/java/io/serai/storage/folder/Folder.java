package io.serai.storage.folder;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A warehouse's folder: of a format that this release reads, and held by this process alone. */
public final class Folder implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(Folder.class);
  private static final int FORMAT = 5;
  private static final String FORMAT_FILE = "format";
  private static final String FORMAT_PREFIX = "serai warehouse format ";
  private static final Pattern FORMAT_LINE = Pattern.compile(FORMAT_PREFIX + "(\\d{1,9})\\R");
  private static final int MAX_FORMAT_BYTES = 64;

  /** What an interrupted first start or a fresh file system leaves, or a person has prepared. */
  private static final Set<String> AS_GOOD_AS_EMPTY =
      Set.of(FolderLock.FILE, FORMAT_FILE + Disk.UNFINISHED, "lost+found", "drivers", "routes");

  private final Path path;
  private final FolderLock lock;

  private Folder(Path path, FolderLock lock) {
    this.path = path;
    this.lock = lock;
  }

  /** Opens a warehouse's folder, or makes one where there is nothing or an empty folder. */
  public static Folder open(Path given) throws IOException {
    Path path = given.toAbsolutePath();
    if (Files.exists(path) && !Files.isDirectory(path)) {
      throw notAWarehouse(path, "It is a file, not a folder.");
    }
    Disk.createDirectory(path);
    // Before the lock file is made: a folder that is refused stays untouched.
    checkFormat(path);
    Folder folder = new Folder(path, FolderLock.acquire(path));
    try {
      folder.prepare();
      return folder;
    } catch (IOException | RuntimeException e) {
      folder.close();
      throw e;
    }
  }

  public Path path() {
    return path;
  }

  public Path checkpoint() {
    return path.resolve("checkpoint");
  }

  public NumberedFiles log() {
    return new NumberedFiles(path.resolve("log"));
  }

  public NumberedFiles chunks() {
    return new NumberedFiles(path.resolve("chunks"));
  }

  public NumberedFiles staging() {
    return new NumberedFiles(path.resolve("staging"));
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }

  private void prepare() throws IOException {
    if (!Files.exists(path.resolve(FORMAT_FILE))) {
      keepOthersOut();
    }
    // Each format only adds to the one before, so an older folder needs no more than the new
    // number.
    String line = FORMAT_PREFIX + FORMAT + "\n";
    if (!startOf(path.resolve(FORMAT_FILE)).equals(line)) {
      Disk.replace(path.resolve(FORMAT_FILE), US_ASCII.encode(line));
    }
    // A checkpoint that a killed process renamed must be durable before files go on its word.
    Disk.syncDirectory(path);
    for (NumberedFiles files : List.of(log(), chunks(), staging())) {
      Disk.createDirectory(files.directory());
    }
    chunks().deleteUnfinished();
    for (Path file : Disk.list(staging().directory())) {
      if (Files.isRegularFile(file)) {
        Files.delete(file);
      }
    }
  }

  private void keepOthersOut() throws IOException {
    try {
      if (Disk.isPosix(path)) {
        Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx------"));
      }
    } catch (FileSystemException e) {
      // A mounted volume may belong to another user. What is made inside is private regardless.
      LOG.warn("could not make {} private to its owner: {}", path, e.getReason());
    }
  }

  private static void checkFormat(Path path) throws IOException {
    List<Path> files = Disk.list(path);
    if (!files.contains(path.resolve(FORMAT_FILE))) {
      for (Path file : files) {
        if (!AS_GOOD_AS_EMPTY.contains(file.getFileName().toString())) {
          throw notAWarehouse(path, "It holds other files, such as " + file.getFileName() + ".");
        }
      }
      return;
    }
    Matcher line = FORMAT_LINE.matcher(startOf(path.resolve(FORMAT_FILE)));
    if (!line.lookingAt()) {
      throw notAWarehouse(path, "Its file \"" + FORMAT_FILE + "\" is not Serai's.");
    }
    if (Integer.parseInt(line.group(1)) > FORMAT) {
      throw SqlState.FEATURE_NOT_SUPPORTED
          .error(
              "the warehouse in %s has format %s, and this release reads up to format %s"
                  .formatted(path, line.group(1), FORMAT))
          .hint("Open it with the release of Serai that wrote it, or a later one.");
    }
  }

  private static String startOf(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      return "";
    }
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(MAX_FORMAT_BYTES), US_ASCII);
    }
  }

  private static SeraiException notAWarehouse(Path path, String detail) {
    return SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE
        .error(path + " is not a Serai warehouse")
        .detail(detail)
        .hint("Choose a warehouse's folder, an empty folder, or a path that does not exist yet.");
  }
}
