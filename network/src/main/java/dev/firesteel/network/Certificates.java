package dev.firesteel.network;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/**
 * An operator's own certificates. {@code spark.ssl.NAMESPACE.x} overrides {@code spark.ssl.x}. The
 * namespaces are {@code rpc}, {@code ui} and {@code standalone}, which falls back on {@code ui}.
 */
public final class Certificates {
  static final Setting<Boolean> ENABLED =
      Setting.bool("spark.ssl.enabled", false)
          .describedAs(
              "Whether the web UI and the REST API are served over HTTPS, on their usual ports.");
  static final Setting<Optional<String>> KEY_STORE =
      Setting.optionalString("spark.ssl.keyStore")
          .describedAs("A key store with this host's key and certificate.");
  static final Setting<String> KEY_STORE_TYPE =
      Setting.string("spark.ssl.keyStoreType", "PKCS12")
          .describedAs("The key store's type. PKCS12 also reads JKS.");
  static final Setting<String> KEY_STORE_PASSWORD =
      Setting.string("spark.ssl.keyStorePassword", "").describedAs("The key store's password.");
  static final Setting<String> KEY_PASSWORD =
      Setting.string("spark.ssl.keyPassword", "")
          .orElse(KEY_STORE_PASSWORD)
          .describedAs("The password of the key in the key store.");
  static final Setting<Optional<String>> PRIVATE_KEY =
      Setting.optionalString("spark.ssl.privateKey")
          .describedAs("In place of a key store: a PEM file with a plain PKCS #8 key.");
  static final Setting<Optional<String>> CERT_CHAIN =
      Setting.optionalString("spark.ssl.certChain")
          .describedAs("A PEM file with that key's certificate, and then its issuers'.");
  static final Setting<Optional<String>> TRUST_STORE =
      Setting.optionalString("spark.ssl.trustStore")
          .describedAs("The certificates from which a peer's must descend.");
  static final Setting<String> TRUST_STORE_TYPE =
      Setting.string("spark.ssl.trustStoreType", "PKCS12")
          .describedAs("The trust store's type: PKCS12, which also reads JKS, or PEM.");
  static final Setting<Optional<String>> TRUST_STORE_PASSWORD =
      Setting.optionalString("spark.ssl.trustStorePassword")
          .describedAs("The trust store's password.");
  static final Setting<String> PROTOCOL =
      Setting.string("spark.ssl.protocol", "TLSv1.2")
          .describedAs(
              "The oldest protocol of HTTPS: TLSv1.2 or TLSv1.3. RPC always uses TLSv1.3.");
  static final Setting<List<String>> CIPHERS =
      Setting.list("spark.ssl.enabledAlgorithms")
          .describedAs("The cipher suites to allow, if not the JDK's.");
  static final Setting<Boolean> NEED_CLIENT_AUTH =
      Setting.bool("spark.ssl.needClientAuth", false)
          .describedAs("Whether HTTPS clients must show a trusted certificate, beside the token.");

  private static final String PREFIX = "spark.ssl.";

  private final String namespace;
  private final Settings settings;

  Certificates(Settings all, String namespace) {
    Settings merged = namespace.equals("standalone") ? overlay(all, "ui") : all;
    this.namespace = namespace;
    this.settings = overlay(merged, namespace);
  }

  /** For HTTP, in the namespace {@code ui} or {@code standalone}; empty if HTTPS is off there. */
  public static Optional<Certificates> of(Settings settings, String namespace) {
    Certificates certificates = new Certificates(settings, namespace);
    return certificates.settings.get(ENABLED) ? Optional.of(certificates) : Optional.empty();
  }

  private static Settings overlay(Settings all, String namespace) {
    Settings merged = all;
    for (Map.Entry<String, String> own : all.withPrefix(PREFIX + namespace + ".").entrySet()) {
      merged = merged.with(PREFIX + own.getKey(), own.getValue());
    }
    return merged;
  }

  /** For a client. It shows a key if there is one, and trusts the trust store or else the JDK's. */
  public SSLContext context() {
    return context(null);
  }

  /** For a server, which must have a key. */
  public SSLContext serverContext() {
    if (!settings.contains(KEY_STORE) && !settings.contains(PRIVATE_KEY)) {
      throw unusable("there is no key. Set keyStore, or privateKey and certChain", null);
    }
    return context();
  }

  /** What a server that uses this context allows. */
  public SSLParameters parameters(SSLContext context) {
    SSLParameters parameters = new SSLParameters();
    parameters.setProtocols(
        switch (settings.get(PROTOCOL)) {
          case "TLSv1.3" -> new String[] {"TLSv1.3"};
          case "TLSv1.2", "TLS" -> new String[] {"TLSv1.3", "TLSv1.2"};
          default -> throw unusable("protocol must be TLSv1.2 or TLSv1.3", null);
        });
    List<String> asked = settings.get(CIPHERS);
    if (!asked.isEmpty()) {
      List<String> supported = List.of(context.getSupportedSSLParameters().getCipherSuites());
      String[] usable = asked.stream().filter(supported::contains).toArray(String[]::new);
      if (usable.length == 0) {
        throw unusable("this JDK has none of enabledAlgorithms", null);
      }
      parameters.setCipherSuites(usable);
    }
    parameters.setNeedClientAuth(settings.get(NEED_CLIENT_AUTH));
    return parameters;
  }

  /** Where no trust store is set, trusts as {@code otherwise} does, or as the JDK if it is null. */
  SSLContext context(TrustManager @Nullable [] otherwise) {
    try {
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(keys(), settings.contains(TRUST_STORE) ? trust() : otherwise, null);
      return context;
    } catch (IOException | GeneralSecurityException e) {
      throw unusable(e.toString(), e);
    }
  }

  IllegalArgumentException unusable(String why, @Nullable Exception cause) {
    return new IllegalArgumentException(
        "Cannot use " + PREFIX + "* and " + PREFIX + namespace + ".*: " + why + ".", cause);
  }

  private KeyManager[] keys() throws IOException, GeneralSecurityException {
    if (settings.contains(PRIVATE_KEY)) {
      return KeyFiles.managers(KeyFiles.pemKey(path(PRIVATE_KEY), path(CERT_CHAIN)));
    }
    if (!settings.contains(KEY_STORE)) {
      return new KeyManager[0];
    }
    char[] password = settings.get(KEY_STORE_PASSWORD).toCharArray();
    KeyStore store = KeyFiles.store(path(KEY_STORE), settings.get(KEY_STORE_TYPE), password);
    for (String alias : Collections.list(store.aliases())) {
      if (store.isKeyEntry(alias)) {
        return KeyFiles.managers(store, settings.get(KEY_PASSWORD).toCharArray());
      }
    }
    throw unusable("keyStore holds no key", null);
  }

  private TrustManager[] trust() throws IOException, GeneralSecurityException {
    char[] password = settings.get(TRUST_STORE_PASSWORD).map(String::toCharArray).orElse(null);
    KeyStore store = KeyFiles.store(path(TRUST_STORE), settings.get(TRUST_STORE_TYPE), password);
    if (store.size() == 0) {
      throw unusable("trustStore shows no certificate. It may need trustStorePassword", null);
    }
    TrustManagerFactory factory =
        TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    factory.init(store);
    return factory.getTrustManagers();
  }

  private Path path(Setting<Optional<String>> setting) {
    return Path.of(settings.get(setting).orElseThrow(() -> unusable(setting + " is unset", null)));
  }
}
