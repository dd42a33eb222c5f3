package dev.firesteel.launcher.handle;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;

/**
 * News of a launched application. Each travels on a connection of its own to a Unix socket in a
 * private folder, which needs no port and no secret.
 */
record Report(Kind kind, String detail) {
  private static final int MAX_BYTES = 1 << 16;

  enum Kind {
    CONNECTED,
    /** The detail is the application's id. */
    RUNNING,
    /** The detail says why. */
    FAILED,
    /** From the parent itself, so that it queues behind all that the child has sent. */
    EXITED
  }

  void sendTo(Path socket) {
    try (SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(socket))) {
      Channels.newOutputStream(channel).write((kind + " " + detail).getBytes(UTF_8));
    } catch (IOException nobodyListens) {
      // An application carries on when its launcher has disconnected or ended.
    }
  }

  static Report readFrom(SocketChannel channel) throws IOException {
    String[] words =
        new String(Channels.newInputStream(channel).readNBytes(MAX_BYTES), UTF_8).split(" ", 2);
    if (words.length < 2) {
      return new Report(Kind.FAILED, "The application ended in the middle of a report.");
    }
    return new Report(Kind.valueOf(words[0]), words[1]);
  }
}
