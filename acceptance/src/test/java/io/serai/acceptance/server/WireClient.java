package io.serai.acceptance.server;

import static com.ongres.scram.common.ScramMechanism.SCRAM_SHA_256;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import com.ongres.scram.common.ScramFunctions;
import com.ongres.scram.common.StringPreparation;
import io.serai.acceptance.SeraiProcess;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Predicate;

/** Speaks PostgreSQL's protocol a message at a time, to say what no driver would. */
final class WireClient implements AutoCloseable {
  static final int VERSION_3 = 3 << 16;
  static final String CLOSED = "closed";

  private static final int PATIENCE_MILLIS = 60_000;

  private final Socket socket;
  private final DataInputStream in;
  private byte[] cancelKey = {};

  WireClient(int port) throws IOException {
    socket = new Socket(SeraiProcess.HOST, port);
    socket.setSoTimeout(PATIENCE_MILLIS);
    socket.setTcpNoDelay(true);
    in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
  }

  static WireClient loggedIn(SeraiProcess server) throws IOException {
    WireClient client = new WireClient(server.port());
    client.send(startup(SeraiProcess.USER, "serai"));
    client.prove(client.challenge(), SeraiProcess.PASSWORD);
    client.untilReady();
    return client;
  }

  static byte[] startup(String user, String database) {
    return untyped(VERSION_3, "user", user, "database", database, "");
  }

  static byte[] message(char type, Object... fields) {
    return Bytes.concat(new byte[] {(byte) type}, untyped(fields));
  }

  /** Frames fields, each written as its class suggests. A string gets its closing zero. */
  static byte[] untyped(Object... fields) {
    ByteArrayDataOutput body = ByteStreams.newDataOutput();
    for (Object field : fields) {
      if (field instanceof Integer number) {
        body.writeInt(number);
      } else if (field instanceof Short number) {
        body.writeShort(number);
      } else if (field instanceof Character letter) {
        body.writeByte(letter);
      } else {
        body.write(field instanceof byte[] bytes ? bytes : (field + "\0").getBytes(UTF_8));
      }
    }
    byte[] bytes = body.toByteArray();
    return Bytes.concat(Ints.toByteArray(bytes.length + Integer.BYTES), bytes);
  }

  void send(byte[]... messages) throws IOException {
    socket.getOutputStream().write(Bytes.concat(messages));
  }

  /** Takes the offer of SCRAM, and returns the server's challenge. */
  String challenge() throws IOException {
    next();
    byte[] first = "n,,n=,r=nonce".getBytes(UTF_8);
    send(message('p', "SCRAM-SHA-256", first.length, first));
    return next().substring("R 11 ".length());
  }

  void prove(String challenge, String password) throws IOException {
    List<String> parts = Splitter.on(',').splitToList(challenge);
    byte[] salted =
        ScramFunctions.saltedPassword(
            SCRAM_SHA_256,
            StringPreparation.POSTGRESQL_PREPARATION,
            password.toCharArray(),
            Base64.getDecoder().decode(parts.get(1).substring(2)),
            Integer.parseInt(parts.get(2).substring(2)));
    byte[] key = ScramFunctions.clientKey(SCRAM_SHA_256, salted);
    String echo = "c=biws," + parts.get(0);
    byte[] signature =
        ScramFunctions.clientSignature(
            SCRAM_SHA_256,
            ScramFunctions.storedKey(SCRAM_SHA_256, key),
            "n=,r=nonce," + challenge + "," + echo);
    String proof = Base64.getEncoder().encodeToString(ScramFunctions.clientProof(key, signature));
    send(message('p', (Object) (echo + ",p=" + proof).getBytes(UTF_8)));
  }

  byte[] cancelKey() {
    return cancelKey.clone();
  }

  int nextByte() throws IOException {
    return in.read();
  }

  List<String> untilReady() throws IOException {
    return until(reply -> reply.startsWith("Z"));
  }

  /** The replies up to one that passes the test, or to the end of the connection. */
  List<String> until(Predicate<String> isLast) throws IOException {
    List<String> replies = new ArrayList<>();
    String reply;
    do {
      reply = next();
      replies.add(reply);
    } while (!reply.equals(CLOSED) && !isLast.test(reply));
    return replies;
  }

  /** The next message's type and contents, without what may differ between two right servers. */
  String next() throws IOException {
    int type = in.read();
    if (type < 0) {
      return CLOSED;
    }
    byte[] body = in.readNBytes(in.readInt() - Integer.BYTES);
    String text = new String(body, ISO_8859_1);
    if (type == 'K') {
      cancelKey = body;
    }
    String contents =
        switch (type) {
          case 'E', 'N' -> field(text, 'V') + " " + field(text, 'C');
          case 'R' -> Ints.fromByteArray(body) + " " + text.substring(Integer.BYTES);
          case 'C', 'S', 'Z' -> text.replace('\0', ' ');
          case 'T' -> columns(ByteBuffer.wrap(body), text);
          default -> HexFormat.of().formatHex(body);
        };
    return ((char) type + " " + contents).strip();
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }

  private static String field(String fields, char code) {
    return Splitter.on('\0')
        .splitToStream(fields)
        .filter(field -> field.indexOf(code) == 0)
        .findFirst()
        .orElseThrow()
        .substring(1);
  }

  private static String columns(ByteBuffer body, String text) {
    List<String> columns = new ArrayList<>();
    for (int left = body.getShort(); left > 0; left--) {
      String name = text.substring(body.position(), text.indexOf(0, body.position()));
      int tableAndPosition = Integer.BYTES + Short.BYTES;
      body.position(body.position() + name.length() + 1 + tableAndPosition);
      columns.add(name + List.of(body.getInt(), body.getShort(), body.getInt(), body.getShort()));
    }
    return String.join(" ", columns);
  }
}
