package dev.firesteel.hadoop;

import dev.firesteel.common.Settings;
import dev.firesteel.core.data.io.FileCodec;
import dev.firesteel.core.data.io.FileSystem;
import dev.firesteel.core.data.io.FileSystems;
import dev.firesteel.core.data.io.HadoopLogin;
import dev.firesteel.core.data.io.HadoopStorage;
import dev.firesteel.hadoop.security.Logins;
import dev.firesteel.hadoop.security.TokenKeeper;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.jspecify.annotations.Nullable;

/** One context's Hadoop configuration, and the file systems and codecs that follow from it. */
public final class ConfiguredStorage implements HadoopStorage {
  /** The entry for the {@code ServiceLoader}. */
  public static final class Provider implements HadoopStorage.Provider {
    @Override
    public HadoopStorage open(Settings settings, ClassLoader userClasses) {
      Configuration configuration = HadoopConfigurations.create(settings);
      configuration.setClassLoader(userClasses);
      return new ConfiguredStorage(settings, configuration);
    }
  }

  private final Settings settings;
  private final Configuration configuration;

  // Guarded by this. Each is made again only after a change, since there may be many paths.
  private Map<String, String> frozenValues = Map.of();
  private @Nullable FrozenConfiguration frozen;
  private String listedCodecs = "";
  private @Nullable CompressionCodecFactory codecs;

  // Guarded by this.
  private @Nullable TokenKeeper keeper;
  private @Nullable Consumer<byte[]> tokenRecipient;

  private ConfiguredStorage(Settings settings, Configuration configuration) {
    this.settings = settings;
    this.configuration = configuration;
  }

  static ConfiguredStorage of(FileSystems files) {
    return (ConfiguredStorage) files.hadoop();
  }

  @Override
  public Configuration configuration() {
    if (Logins.usesKerberos(configuration)) {
      keeperFor(configuration); // The program's own calls to Hadoop need the login too.
    }
    return configuration;
  }

  @Override
  public Optional<String> property(String key) {
    return Optional.ofNullable(configuration.get(key));
  }

  @Override
  public FileSystem fileSystem(String path) {
    FrozenConfiguration values = freeze();
    FileSystem fileSystem = HadoopFileSystem.of(new Path(path), values);
    cover(values.shared(), new Path(path));
    return fileSystem;
  }

  /** Sees to the tokens for a format's paths. Otherwise it asks for its own, as for MapReduce. */
  void authorize(JobConf job, Path... paths) {
    TokenKeeper used = cover(job, paths).orElse(null);
    if (used != null) {
      try {
        used.carry(job.getCredentials());
      } catch (IOException e) {
        throw ExceptionUtils.asRuntimeException(e);
      }
      job.setCredentials(used.tokens());
      job.setIfUnset(YarnConfiguration.RM_PRINCIPAL, used.userName());
    }
  }

  @Override
  public Optional<String> user() {
    return keeperFor(configuration).map(TokenKeeper::userName);
  }

  @Override
  public synchronized void shareTokens(byte[] managed, Consumer<byte[]> recipient) {
    if (keeper != null || namesUser(configuration)) {
      share(keeperFor(configuration).orElseThrow(), managed, recipient);
    } else {
      tokenRecipient = recipient; // The program may yet turn Kerberos on.
    }
  }

  @Override
  public synchronized void stopSharingTokens() {
    tokenRecipient = null;
    if (keeper != null) {
      keeper.close();
    }
  }

  private Optional<TokenKeeper> cover(Configuration ofCaller, Path... paths) {
    Optional<TokenKeeper> found = keeperFor(ofCaller);
    try {
      if (found.isPresent()) {
        for (Path path : paths) {
          found.get().cover(path, ofCaller);
        }
      }
      return found;
    } catch (IOException e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
  }

  private boolean namesUser(Configuration ofCaller) {
    return Logins.usesKerberos(ofCaller) || !settings.get(HadoopLogin.PROXY_USER).isBlank();
  }

  private synchronized Optional<TokenKeeper> keeperFor(Configuration ofCaller) {
    // A program may have logged in by itself, with a configuration that the context has not seen.
    if (keeper == null && (namesUser(ofCaller) || Logins.isKerberosOn())) {
      Logins.configure(ofCaller);
      try {
        keeper = new TokenKeeper(settings, new Configuration(configuration));
      } catch (IOException e) {
        throw ExceptionUtils.asRuntimeException(e);
      }
      if (tokenRecipient != null) {
        share(keeper, new byte[0], tokenRecipient);
      }
    }
    return Optional.ofNullable(keeper);
  }

  private static void share(TokenKeeper keeper, byte[] managed, Consumer<byte[]> recipient) {
    try {
      keeper.share(managed, recipient);
    } catch (IOException e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
  }

  @Override
  public Optional<FileCodec> codecOfFile(String path) {
    // Hadoop would take a colon in the name for the end of a scheme.
    String name = path.substring(path.lastIndexOf('/') + 1).replace(':', '_');
    CompressionCodec codec = codecs().getCodec(new Path(name.toLowerCase(Locale.ROOT)));
    return codec == null ? Optional.empty() : Optional.of(codecNamed(codec.getClass().getName()));
  }

  @Override
  public FileCodec codecNamed(String className) {
    return HadoopCodec.named(BundledCodec.standInFor(className), freeze());
  }

  private synchronized CompressionCodecFactory codecs() {
    String listed = configuration.get("io.compression.codecs", "");
    if (codecs == null || !listed.equals(listedCodecs)) {
      Configuration withBundled = new Configuration(configuration);
      BundledCodec.listIn(withBundled);
      codecs = new CompressionCodecFactory(withBundled);
      listedCodecs = listed;
    }
    return codecs;
  }

  private synchronized FrozenConfiguration freeze() {
    Map<String, String> values = FrozenConfiguration.valuesOf(configuration);
    if (frozen == null || !values.equals(frozenValues)) {
      frozen = new FrozenConfiguration(values, configuration.getClassLoader());
      frozenValues = values;
    }
    return frozen;
  }
}
