package io.serai.cluster.member;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.hazelcast.nio.MemberSocketInterceptor;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketAddress;
import java.security.MessageDigest;
import java.util.Properties;

/**
 * Both ends of a connection prove that they know the secret, before Hazelcast reads or sends a
 * byte.
 *
 * <p>A secret name would not do. Hazelcast deserializes a packet before it checks the sender, and
 * it sends its cluster's name to whatever listens where it looks for members.
 */
final class Handshake implements MemberSocketInterceptor {
  private static final int CHALLENGE_BYTES = 16;
  private static final int PATIENCE_MILLIS = 3_000;
  private static final String CALLER = "caller";
  private static final String CALLED = "called";

  private final Secret secret;

  Handshake(Secret secret) {
    this.secret = secret;
  }

  @Override
  public void init(Properties none) {}

  @Override
  public void onConnect(Socket socket) throws IOException {
    SocketAddress called = socket.getRemoteSocketAddress();
    byte[] challenge = challenge(socket);
    socket.getOutputStream().write(proof(CALLER, called, read(socket, CHALLENGE_BYTES)));
    expect(socket, proof(CALLED, called, challenge));
  }

  @Override
  public void onAccept(Socket socket) throws IOException {
    SocketAddress called = socket.getLocalSocketAddress();
    byte[] challenge = challenge(socket);
    byte[] theirs = read(socket, CHALLENGE_BYTES);
    expect(socket, proof(CALLER, called, challenge));
    socket.getOutputStream().write(proof(CALLED, called, theirs));
  }

  /** With the role and the address in it, a proof cannot be passed back or passed on. */
  private byte[] proof(String role, SocketAddress called, byte[] challenge) {
    InetSocketAddress address = (InetSocketAddress) called;
    return secret
        .signer()
        .newHasher()
        .putString(role, UTF_8)
        .putBytes(address.getAddress().getAddress())
        .putInt(address.getPort())
        .putBytes(challenge)
        .hash()
        .asBytes();
  }

  private static byte[] challenge(Socket socket) throws IOException {
    byte[] challenge = Secret.random(CHALLENGE_BYTES);
    socket.setSoTimeout(PATIENCE_MILLIS);
    socket.getOutputStream().write(challenge);
    return challenge;
  }

  private static void expect(Socket socket, byte[] proof) throws IOException {
    if (!MessageDigest.isEqual(proof, read(socket, proof.length))) {
      throw new IOException(
          socket.getRemoteSocketAddress() + " does not know the cluster's secret");
    }
  }

  private static byte[] read(Socket socket, int length) throws IOException {
    byte[] bytes = socket.getInputStream().readNBytes(length);
    if (bytes.length < length) {
      throw new IOException(socket.getRemoteSocketAddress() + " has ended the handshake");
    }
    return bytes;
  }
}
