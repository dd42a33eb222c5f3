package dev.firesteel.hadoop;

import dev.firesteel.common.Settings;
import dev.firesteel.core.data.io.FileCodec;
import dev.firesteel.core.data.io.FileSystem;
import dev.firesteel.core.data.io.HadoopStorage;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.jspecify.annotations.Nullable;

/** One context's Hadoop configuration, and the file systems and codecs that follow from it. */
public final class ConfiguredStorage implements HadoopStorage {
  /** The entry for the {@code ServiceLoader}. */
  public static final class Provider implements HadoopStorage.Provider {
    @Override
    public HadoopStorage open(Settings settings, ClassLoader userClasses) {
      Configuration configuration = HadoopConfigurations.create(settings);
      configuration.setClassLoader(userClasses);
      return new ConfiguredStorage(configuration);
    }
  }

  private final Configuration configuration;

  // Guarded by this. Each is made again only after a change, since there may be many paths.
  private Map<String, String> frozenValues = Map.of();
  private @Nullable FrozenConfiguration frozen;
  private String listedCodecs = "";
  private @Nullable CompressionCodecFactory codecs;

  private ConfiguredStorage(Configuration configuration) {
    this.configuration = configuration;
  }

  @Override
  public Configuration configuration() {
    return configuration;
  }

  @Override
  public Optional<String> property(String key) {
    return Optional.ofNullable(configuration.get(key));
  }

  @Override
  public FileSystem fileSystem(String path) {
    HadoopConfigurations.refuseKerberos(configuration);
    return HadoopFileSystem.of(new Path(path), freeze());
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
