package dev.firesteel.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.firesteel.common.SecurityManager;
import java.util.Base64;
import java.util.Map;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.CallbackHandler;
import javax.security.auth.callback.NameCallback;
import javax.security.auth.callback.PasswordCallback;
import javax.security.auth.callback.UnsupportedCallbackException;
import javax.security.sasl.AuthorizeCallback;
import javax.security.sasl.RealmCallback;
import javax.security.sasl.Sasl;
import javax.security.sasl.SaslClient;
import javax.security.sasl.SaslException;
import javax.security.sasl.SaslServer;
import org.jspecify.annotations.Nullable;

/** The JDK's DIGEST-MD5, set up as Spark sets it up. */
public final class DigestMd5 implements CallbackHandler {
  static final String MISSING =
      "The JVM has no SASL mechanism DIGEST-MD5, which spark.authenticate needs. Use a JDK that has the module java.security.sasl with its provider, SunSASL, enabled in java.security. FIPS mode turns it off.";

  private static final String MECHANISM = "DIGEST-MD5";
  private static final String REALM = "default";
  private static final Map<String, String> NO_WRAPPING = Map.of(Sasl.QOP, "auth");
  private static final int BASE64_LINE_LENGTH = 76;

  private final String secret;

  private DigestMd5(String secret) {
    this.secret = secret;
  }

  public static SaslClient client(String secret) throws SaslException {
    String[] mechanisms = {MECHANISM};
    return present(
        Sasl.createSaslClient(mechanisms, null, null, REALM, NO_WRAPPING, new DigestMd5(secret)));
  }

  public static SaslServer server(String secret) throws SaslException {
    return present(
        Sasl.createSaslServer(MECHANISM, null, REALM, NO_WRAPPING, new DigestMd5(secret)));
  }

  /** A server's answer to a stranger's token. A failure's message may be logged, and sent back. */
  public static byte[] respond(SaslServer server, byte[] token) throws SaslException {
    try {
      return server.evaluateResponse(token);
    } catch (SaslException | RuntimeException e) {
      // The JDK's parser lets unchecked exceptions out, and its messages may quote the token.
      boolean mismatch = String.valueOf(e.getMessage()).endsWith("Mismatched response.");
      throw new SaslException(
          mismatch ? "Wrong secret. Mismatched response." : "The SASL token is malformed.", e);
    }
  }

  /** The JDK answers null if no provider has the mechanism. */
  private static <T> T present(@Nullable T mechanism) throws SaslException {
    if (mechanism == null) {
      throw new SaslException(MISSING);
    }
    return mechanism;
  }

  @Override
  public void handle(Callback[] callbacks) throws UnsupportedCallbackException {
    for (Callback callback : callbacks) {
      if (callback instanceof NameCallback name) {
        name.setName(encode(SecurityManager.CLUSTER_ID));
      } else if (callback instanceof PasswordCallback password) {
        password.setPassword(encode(secret).toCharArray());
      } else if (callback instanceof RealmCallback realm) {
        realm.setText(realm.getDefaultText());
      } else if (callback instanceof AuthorizeCallback question) {
        question.setAuthorized(
            question.getAuthenticationID().equals(question.getAuthorizationID()));
      } else {
        throw new UnsupportedCallbackException(callback);
      }
    }
  }

  // Spark's Base64 breaks its lines, which shows once a secret has more than 57 bytes.
  private static String encode(String text) {
    return Base64.getMimeEncoder(BASE64_LINE_LENGTH, new byte[] {'\n'})
        .encodeToString(text.getBytes(UTF_8));
  }
}
