package dev.firesteel.network;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ShortcutTest {
  private SocketChannel sender;
  private SocketChannel receiver;

  @BeforeEach
  void connect() throws IOException {
    try (ServerSocketChannel server = ServerSocketChannel.open()) {
      server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      sender = SocketChannel.open(server.getLocalAddress());
      receiver = server.accept();
    }
    sender.configureBlocking(false);
  }

  @AfterEach
  void close() throws IOException {
    sender.close();
    receiver.close();
  }

  private static Outgoing frameOf(byte[] bytes) {
    return new Outgoing.Buffers(
        ByteBuffer.wrap(bytes, 0, 1), ByteBuffer.wrap(bytes, 1, bytes.length - 1));
  }

  private static byte[] bytesOf(Outgoing frame) throws IOException {
    ByteBuf out = Unpooled.buffer();
    assertThat(frame.writeTo(out)).isTrue();
    return Arrays.copyOf(out.array(), out.readableBytes());
  }

  @Test
  void anInterruptedSenderLeavesTheSocketOpen() throws IOException {
    Thread.currentThread().interrupt();
    Outgoing left = new Shortcut(sender).write(frameOf(new byte[] {1, 2, 3}));

    assertThat(Thread.interrupted()).isTrue();
    assertThat(left).isNull();
    assertThat(receiver.socket().getInputStream().readNBytes(3)).containsExactly(1, 2, 3);
    assertThat(sender.isOpen()).isTrue();
  }

  @Test
  void handsBackExactlyWhatAFullSocketDidNotTake() throws IOException {
    Random random = new Random(1);
    ByteArrayOutputStream offered = new ByteArrayOutputStream();
    Outgoing left = null;
    while (left == null) {
      byte[] bytes = new byte[7001];
      random.nextBytes(bytes);
      offered.write(bytes);
      left = new Shortcut(sender).write(frameOf(bytes));
    }
    sender.shutdownOutput();

    ByteArrayOutputStream arrived = new ByteArrayOutputStream();
    receiver.socket().getInputStream().transferTo(arrived);
    arrived.write(bytesOf(left));
    assertThat(arrived.toByteArray()).isEqualTo(offered.toByteArray());
  }

  @Test
  void handsBackTheWholeFrameWhenTheSocketHasClosed() throws IOException {
    sender.close();

    assertThat(bytesOf(new Shortcut(sender).write(frameOf(new byte[] {1, 2, 3}))))
        .containsExactly(1, 2, 3);
  }
}
