package io.serai.storage.folder;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A warehouse's folder: of a format that this release reads, and held by one node or one cluster.
 */
public final class Folder implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(Folder.class);
  private static final int FORMAT = 5;
  private static final String FORMAT_FILE = "format";
  private static final String FORMAT_PREFIX = "serai warehouse format ";
  private static final String CURRENT_LINE = FORMAT_PREFIX + FORMAT + "\n";
  private static final Pattern FORMAT_LINE = Pattern.compile(FORMAT_PREFIX + "(\\d{1,9})\\R");
  private static final int MAX_FORMAT_BYTES = 64;

  /** The ending of a file that is not complete, where no {@link WorkDirectory} makes it. */
  private static final String UNFINISHED = ".new";

  /** What an interrupted first start or a fresh file system leaves, or a person has prepared. */
  private static final Pattern AS_GOOD_AS_EMPTY =
      Pattern.compile("lock|format(\\.[-0-9a-f]{36})?\\.new|lost\\+found|drivers|routes");

  private final Path path;
  private final FolderLock lock;

  private Folder(Path path, FolderLock lock) {
    this.path = path;
    this.lock = lock;
  }

  /** Opens a warehouse's folder, or makes one where there is nothing or an empty folder. */
  public static Folder open(Path path) throws IOException {
    return open(path, false);
  }

  /** As {@link #open}, for one of several processes that may do so at once. */
  public static Folder share(Path path) throws IOException {
    return open(path, true);
  }

  private static Folder open(Path given, boolean shared) throws IOException {
    Path path = given.toAbsolutePath();
    if (Files.exists(path) && !Files.isDirectory(path)) {
      throw notAWarehouse(path, "It is a file, not a folder.");
    }
    Disk.createDirectory(path);
    // Before the lock file is made: a folder that is refused stays untouched.
    checkFormat(path);
    Folder folder = new Folder(path, FolderLock.acquire(path, shared));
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

  public NumberedFiles log(WorkDirectory work) {
    return new NumberedFiles(path.resolve("log"), work);
  }

  public NumberedFiles chunks(WorkDirectory work) {
    return new NumberedFiles(path.resolve("chunks"), work);
  }

  /** Where every process that holds the folder has its scratch space. */
  public Path staging() {
    return path.resolve("staging");
  }

  public boolean isShared() {
    return lock.isShared();
  }

  /**
   * Becomes the folder's writer, in place of any other.
   *
   * @param confirm throws if the caller should no longer try
   */
  public WorkDirectory claim(Runnable confirm) throws IOException {
    return new Epochs(path).claim(!isShared(), confirm);
  }

  /** Makes the folder ready for a new writer to recover. */
  public void tidy(WorkDirectory work) throws IOException {
    // A later release may have led since this one joined.
    checkFormat(path);
    // Each format only adds to the one before, so an older folder needs no more than the new
    // number.
    if (!startOf(path.resolve(FORMAT_FILE)).equals(CURRENT_LINE)) {
      work.put(path.resolve(FORMAT_FILE), US_ASCII.encode(CURRENT_LINE));
    }
    // A checkpoint that a killed process renamed must be durable before files go on its word.
    Disk.syncDirectory(path);
    for (NumberedFiles files : List.of(log(work), chunks(work))) {
      Disk.createDirectory(files.directory());
      work.requireReach(files.directory());
    }
    // Earlier releases made their files in place, and staged transactions among the scratch files.
    work.delete(path.resolve("checkpoint" + UNFINISHED));
    for (Path file : Disk.list(chunks(work).directory())) {
      if (file.toString().endsWith(UNFINISHED)) {
        work.delete(file);
      }
    }
    new NumberedFiles(staging(), work).deleteIf(any -> true);
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }

  private void prepare() throws IOException {
    if (!Files.exists(path.resolve(FORMAT_FILE))) {
      keepOthersOut();
      writeFirstFormat();
    }
    Disk.createDirectory(staging());
    // A scratch file has a name for an instant, which another member may be in.
    if (!isShared()) {
      for (Path file : Disk.list(staging())) {
        if (Files.isRegularFile(file)) {
          Files.delete(file);
        }
      }
    }
  }

  /** Before any other name is made. Members that start together each write the same. */
  private void writeFirstFormat() throws IOException {
    Path unfinished = path.resolve(FORMAT_FILE + "." + UUID.randomUUID() + UNFINISHED);
    try (FileChannel channel = Disk.open(unfinished, CREATE_NEW, WRITE)) {
      Disk.write(channel, US_ASCII.encode(CURRENT_LINE), 0);
      channel.force(true);
    }
    Files.move(unfinished, path.resolve(FORMAT_FILE), ATOMIC_MOVE);
    Disk.syncDirectory(path);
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
    // Listed first, since another member may be making the folder, starting with its format.
    List<Path> files = Disk.list(path);
    if (!Files.exists(path.resolve(FORMAT_FILE), LinkOption.NOFOLLOW_LINKS)) {
      for (Path file : files) {
        if (!AS_GOOD_AS_EMPTY.matcher(file.getFileName().toString()).matches()) {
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
