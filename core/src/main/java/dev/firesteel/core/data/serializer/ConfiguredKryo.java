package dev.firesteel.core.data.serializer;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.KryoSerializable;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.SerializerFactory;
import com.esotericsoftware.kryo.serializers.ClosureSerializer.Closure;
import com.esotericsoftware.kryo.serializers.DefaultSerializers;
import com.esotericsoftware.kryo.util.DefaultClassResolver;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.data.task.PermanentFailure;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.apache.spark.serializer.KryoRegistrator;
import org.jspecify.annotations.Nullable;

/** Kryo as the settings describe it, with safe defaults, and noting what registrators do to it. */
@SuppressWarnings("rawtypes") // Kryo's own signatures are raw.
final class ConfiguredKryo extends Kryo {
  static final Setting<List<String>> REGISTRATORS =
      Setting.list("spark.kryo.registrator")
          .describedAs("KryoRegistrator classes that set Kryo up, separated by commas.");
  static final Setting<List<String>> CLASSES_TO_REGISTER =
      Setting.list("spark.kryo.classesToRegister")
          .describedAs("Classes that Kryo writes as a number, not a name, separated by commas.");
  static final Setting<Boolean> REGISTRATION_REQUIRED =
      Setting.bool("spark.kryo.registrationRequired", false)
          .describedAs(
              "Whether Kryo refuses those of the application's classes that are not registered.");

  private static final List<String> PLATFORM_PACKAGES =
      List.of("java.", "scala.", "org.apache.spark.", "dev.firesteel.");

  private final UserClasses classes;
  private final KryoReferences references;
  private final KryoDefaults defaults;
  private final Set<Class<?>> claimedClasses = new HashSet<>();
  private final List<Class<?>> claimedBases = new ArrayList<>();
  private final KryoSequenceSerializer sequences = new KryoSequenceSerializer();
  private boolean inRegistrator;
  private boolean defaultReplaced;
  private boolean registrationRequired;

  ConfiguredKryo(Settings settings, UserClasses classes, KryoFormat format) {
    super(
        new DefaultClassResolver() {
          @Override
          protected Class<?> getTypeByName(String name) {
            return MovedClasses.currentName(name).equals(name)
                ? super.getTypeByName(name)
                : classes.load(name);
          }
        },
        new KryoReferences(format != KryoFormat.CURRENT));
    this.classes = classes;
    this.references = (KryoReferences) getReferenceResolver();
    this.defaults = new KryoDefaults(classes, references, format);
    setDefaults();
    inRegistrator = true;
    for (String name : settings.get(REGISTRATORS)) {
      runRegistrator(name);
    }
    inRegistrator = false;
    // These come last, so as to keep clear of the ids that registrators choose.
    for (String name : settings.get(CLASSES_TO_REGISTER)) {
      register(classes.load(name));
    }
    for (Class<?> marker : List.of(Closure.class, InvocationHandler.class)) {
      if (getClassResolver().getRegistration(marker) == null) {
        register(marker, defaults.bridgeFor(marker));
      }
    }
    // Kryo's own check would also demand the JDK's classes and ours.
    registrationRequired = isRegistrationRequired() || settings.get(REGISTRATION_REQUIRED);
    setRegistrationRequired(false);
  }

  static PermanentFailure doesNotLink(String what, LinkageError error) {
    String cure =
        blamesKryoFour(error)
            ? "Firesteel has Kryo 5, where Spark has Kryo 4 and Chill. Compile it against Kryo 5."
            : "Add the jars that it was compiled against with --jars or spark.jars.";
    return new PermanentFailure(what + " does not link: " + error + ". " + cure, error);
  }

  /** Whether what could not be linked is a class or a member of Kryo's or Chill's. */
  static boolean blamesKryoFour(Throwable failure) {
    String message = String.valueOf(failure.getMessage()).replace('/', '.');
    return message.contains("com.esotericsoftware.kryo.") || message.contains("com.twitter.chill.");
  }

  void useFor(Codecs codecs, @Nullable RecordDraft writing, @Nullable KeptObjects reading) {
    setClassLoader(classes.loader());
    sequences.useFor(codecs);
    references.useFor(writing, reading);
  }

  /** Whether a {@link RecordDraft} hears of each object, which a registrator can prevent. */
  boolean showsObjects() {
    return getReferences() && getReferenceResolver() == references;
  }

  /** See {@link KryoRecords#claims}. */
  boolean claims(Class<?> type) {
    if (claimedClasses.contains(type) || hasChosenSerializer(type) || lacksRegistration(type)) {
      return true;
    }
    if (type.isEnum() || type.getName().startsWith("java.")) {
      return false;
    }
    if (defaultReplaced && !isPlatforms(type)) {
      return true;
    }
    // Kryo keeps a plain base class's fields, and lets a constructor set the transient ones.
    boolean constructed = KryoInstantiators.plainConstructorOf(type) != null;
    return ClassLayout.instanceFields(type).stream()
        .anyMatch(
            field ->
                Modifier.isTransient(field.getModifiers())
                    ? constructed
                    : !ClassLayout.isWritten(field));
  }

  /** See {@link KryoRecords#hasOwnSerializer}. */
  boolean hasOwnSerializer(Class<?> type) {
    if (hasChosenSerializer(type) || KryoAvroSerializers.of(type, classes) != null) {
      return true;
    }
    Registration registration = getClassResolver().getRegistration(type);
    return claimedClasses.contains(type)
        && registration != null
        && !KryoDefaults.isDefault(registration.getSerializer());
  }

  @Override
  public Registration getRegistration(Class type) {
    Registration registration = super.getRegistration(type);
    if (registration.getId() == DefaultClassResolver.NAME
        && lacksRegistration(registration.getType())) {
      throw new KryoException(
          "Class is not registered: "
              + type.getTypeName()
              + ". Add it to spark.kryo.classesToRegister, or turn off spark.kryo.registrationRequired.");
    }
    return registration;
  }

  @Override
  public Serializer getDefaultSerializer(Class type) {
    if (RecordSequence.class.isAssignableFrom(type)) {
      return sequences;
    }
    Serializer ours =
        hasChosenSerializer(type) ? null : defaults.serializerFor(type, defaultReplaced);
    return ours != null ? ours : super.getDefaultSerializer(type);
  }

  @Override
  public Registration register(Registration registration) {
    if (inRegistrator) {
      claimedClasses.add(registration.getType());
    }
    return super.register(registration);
  }

  @Override
  public void addDefaultSerializer(Class type, Serializer serializer) {
    noteBase(type);
    super.addDefaultSerializer(type, serializer);
  }

  @Override
  public void addDefaultSerializer(Class type, SerializerFactory factory) {
    noteBase(type);
    super.addDefaultSerializer(type, factory);
  }

  @Override
  public void addDefaultSerializer(Class type, Class<? extends Serializer> serializer) {
    noteBase(type);
    super.addDefaultSerializer(type, serializer);
  }

  @Override
  public void setDefaultSerializer(SerializerFactory factory) {
    defaultReplaced = inRegistrator;
    super.setDefaultSerializer(factory);
  }

  @Override
  public void setDefaultSerializer(Class<? extends Serializer> serializer) {
    defaultReplaced = inRegistrator;
    super.setDefaultSerializer(serializer);
  }

  private void setDefaults() {
    setClassLoader(classes.loader());
    setRegistrationRequired(false);
    setOptimizedGenerics(false);
    setInstantiatorStrategy(new KryoInstantiators());
    addDefaultSerializer(UUID.class, new DefaultSerializers.UUIDSerializer());
    SerializerFactory.FieldSerializerFactory byFields =
        new SerializerFactory.FieldSerializerFactory();
    // Inner classes keep what they capture in synthetic fields.
    byFields.getConfig().setIgnoreSyntheticFields(false);
    setDefaultSerializer(byFields);
  }

  private void runRegistrator(String name) {
    try {
      Constructor<?> constructor = classes.load(name).getDeclaredConstructor();
      constructor.setAccessible(true);
      if (!(constructor.newInstance() instanceof KryoRegistrator registrator)) {
        throw new PermanentFailure(
            REGISTRATORS.key() + " names " + name + ", which is not a KryoRegistrator.");
      }
      registrator.registerClasses(this);
    } catch (LinkageError e) {
      throw doesNotLink("The Kryo registrator " + name, e);
    } catch (ReflectiveOperationException e) {
      if (e.getCause() instanceof LinkageError error) {
        throw doesNotLink("The Kryo registrator " + name, error);
      }
      throw new PermanentFailure(
          "The Kryo registrator " + name + " needs a working constructor without parameters.", e);
    }
  }

  private void noteBase(Class<?> type) {
    if (inRegistrator) {
      claimedBases.add(type);
    }
  }

  private boolean hasChosenSerializer(Class<?> type) {
    return KryoSerializable.class.isAssignableFrom(type)
        || type.isAnnotationPresent(DefaultSerializer.class)
        || claimedBases.stream().anyMatch(base -> base.isAssignableFrom(type));
  }

  private boolean lacksRegistration(Class<?> type) {
    if (!registrationRequired || isPlatforms(type)) {
      return false;
    }
    Registration registration = getClassResolver().getRegistration(type);
    return registration == null || registration.getId() == DefaultClassResolver.NAME;
  }

  private static boolean isPlatforms(Class<?> type) {
    String packagePrefix = type.getPackageName() + ".";
    return PLATFORM_PACKAGES.stream().anyMatch(packagePrefix::startsWith);
  }
}
