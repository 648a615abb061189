package io.serai.server.login;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.warehouse.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Optional;

/** The first user's password: given in the environment, or generated and kept in the folder. */
public final class AdminPassword {
  public static final String VARIABLE = "SERAI_ADMIN_PASSWORD";
  public static final String HOW_TO_GIVE =
      "Set " + VARIABLE + ", or name the server's folder with --data.";

  private static final int RANDOM_BYTES = 16;

  private AdminPassword() {}

  public static Optional<String> fromEnvironment() {
    return Optional.ofNullable(System.getenv(VARIABLE)).filter(given -> !given.isEmpty());
  }

  /** Where a generated password is kept. */
  public static Path file(Path folder) {
    return folder.resolve("admin-password");
  }

  public static String read(Path folder) {
    try {
      return Files.readString(file(folder)).strip();
    } catch (IOException e) {
      throw failed("read", folder, e);
    }
  }

  /** Sets the password that the environment gives. Without one, the first start generates it. */
  public static void establish(Warehouse warehouse, Path folder) {
    Optional<String> given = fromEnvironment();
    boolean isSet = warehouse.verifier(Warehouse.ADMIN).isPresent();
    try {
      if (given.isEmpty() && !isSet) {
        warehouse.setPassword(Warehouse.ADMIN, generate(warehouse, folder));
      } else if (given.isPresent()
          && !(isSet && new Passwords(warehouse).matches(Warehouse.ADMIN, given.get()))) {
        warehouse.setPassword(Warehouse.ADMIN, given.get());
        warehouse.folderWriter().delete(file(folder));
      }
    } catch (IOException e) {
      throw failed("write", folder, e);
    }
  }

  /** The file is on disk before the password is in force, so that no crash locks the owner out. */
  private static String generate(Warehouse warehouse, Path folder) throws IOException {
    byte[] random = new byte[RANDOM_BYTES];
    new SecureRandom().nextBytes(random);
    String password = HexFormat.of().formatHex(random);
    warehouse.folderWriter().replace(file(folder), US_ASCII.encode(password + "\n"));
    return password;
  }

  private static SeraiException failed(String verb, Path folder, IOException cause) {
    return SqlState.IO_ERROR
        .error("cannot " + verb + " the generated password " + file(folder))
        .detail(cause.toString())
        .hint("Give the password in " + VARIABLE + " instead.");
  }
}
