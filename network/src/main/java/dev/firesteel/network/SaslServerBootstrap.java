package dev.firesteel.network;

import dev.firesteel.common.SecurityManager;
import io.netty.channel.Channel;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import javax.security.sasl.SaslException;
import javax.security.sasl.SaslServer;
import org.jspecify.annotations.Nullable;

/**
 * Lets in only peers that prove they know a secret; off loopback, inside {@link Tls}. Lets in
 * everybody with authentication off.
 */
public final class SaslServerBootstrap implements TransportServerBootstrap {
  private final TransportConf conf;
  private final SecurityManager security;
  private final TlsPolicy policy;

  public SaslServerBootstrap(TransportConf conf, SecurityManager security) {
    this.conf = conf;
    this.security = security;
    this.policy = new TlsPolicy(conf.settings(), false);
  }

  @Override
  public Duration timeLimit() {
    return conf.handshakeTimeout();
  }

  @Override
  public Handshake begin(TransportClient client) {
    return begin(client.connection().channel());
  }

  Handshake begin(Channel channel) {
    return new SaslHandshake(channel);
  }

  private final class SaslHandshake implements Handshake {
    private final Channel channel;
    private final TlsDetector detector = new TlsDetector(policy);
    private @Nullable SaslServer server;

    SaslHandshake(Channel channel) {
      this.channel = channel;
      if (security.isAuthenticationEnabled()) {
        channel.pipeline().addFirst("detector", detector);
      }
    }

    @Override
    public ByteBuffer respond(ByteBuffer request) throws IOException {
      SaslMessage message = SaslMessage.decode(request);
      if (server == null) {
        if (!detector.foundTls() && policy.isRequiredWith(channel.remoteAddress())) {
          throw new SaslException(TlsPolicy.REQUIRED);
        }
        String secret =
            security
                .secretOf(message.id())
                .orElseThrow(() -> new SaslException("This server does not accept the peer's id."));
        server =
            DigestMd5.server(detector.foundTls() ? policy.tls().bind(secret, channel) : secret);
      }
      return ByteBuffer.wrap(DigestMd5.respond(server, message.token()));
    }

    @Override
    public boolean isComplete() {
      return !security.isAuthenticationEnabled() || (server != null && server.isComplete());
    }
  }
}
