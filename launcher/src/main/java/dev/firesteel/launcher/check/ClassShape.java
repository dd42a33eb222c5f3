package dev.firesteel.launcher.check;

import dev.firesteel.launcher.check.Reference.Member;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Attribute;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * What a class offers to others.
 *
 * @param isInstalled whether it comes with Firesteel or the JDK. Then it has only the members that
 *     a program may use.
 * @param isOldScala whether Scala 2.12 or an earlier one compiled it
 */
record ClassShape(
    String name,
    Optional<String> superclass,
    List<String> interfaces,
    Set<Member> members,
    boolean isInterface,
    boolean isInstalled,
    boolean isOldScala) {

  static ClassShape read(ClassReader reader, boolean isInstalled) {
    Declarations declarations = new Declarations(isInstalled);
    reader.accept(
        declarations,
        new Attribute[] {new ScalaSignature(false)},
        ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
    return new ClassShape(
        reader.getClassName(),
        Optional.ofNullable(reader.getSuperName()),
        List.of(reader.getInterfaces()),
        Set.copyOf(declarations.members),
        (reader.getAccess() & Opcodes.ACC_INTERFACE) != 0,
        isInstalled,
        declarations.isOldScala);
  }

  private static final class Declarations extends ClassVisitor {
    final Set<Member> members = new HashSet<>();
    final boolean isInstalled;
    boolean isOldScala;

    Declarations(boolean isInstalled) {
      super(Opcodes.ASM9);
      this.isInstalled = isInstalled;
    }

    @Override
    public void visitAttribute(Attribute attribute) {
      isOldScala |= attribute instanceof ScalaSignature signature && signature.isOld;
    }

    @Override
    public @Nullable FieldVisitor visitField(
        int access, String name, String descriptor, String signature, Object value) {
      declare(access, name, descriptor);
      return null;
    }

    @Override
    public @Nullable MethodVisitor visitMethod(
        int access, String name, String descriptor, String signature, String @Nullable [] thrown) {
      declare(access, name, descriptor);
      return null;
    }

    private void declare(int access, String name, String descriptor) {
      if (!isInstalled || (access & (Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED)) != 0) {
        members.add(Member.of(access, name, descriptor));
      }
    }
  }

  /** Begins with the version of Scala's own format: 5.0 up to Scala 2.12, and 5.2 in 2.13. */
  private static final class ScalaSignature extends Attribute {
    final boolean isOld;

    ScalaSignature(boolean isOld) {
      super("ScalaSig");
      this.isOld = isOld;
    }

    @Override
    protected Attribute read(
        ClassReader reader, int offset, int length, char[] buffer, int code, Label[] labels) {
      return new ScalaSignature(reader.readByte(offset) == 5 && reader.readByte(offset + 1) < 2);
    }
  }
}
