package dev.firesteel.launcher.check;

import dev.firesteel.launcher.check.Reference.Member;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** One of a program's class files: what it offers, and what it needs. */
record ScannedClass(String name, ClassShape shape, Set<Reference> references) {
  static ScannedClass read(byte[] classFile) {
    ClassReader reader = new ClassReader(classFile);
    ClassShape shape =
        new ClassShape(new ArrayList<>(List.of(reader.getInterfaces())), new HashSet<>());
    if (reader.getSuperName() != null) {
      shape.supertypes().add(reader.getSuperName());
    }
    ScannedClass scanned = new ScannedClass(reader.getClassName(), shape, new HashSet<>());
    shape.supertypes().forEach(scanned::needsClass);
    reader.accept(scanned.new Declarations(), ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    return scanned;
  }

  private void needsClass(String internalName) {
    needs(Type.getObjectType(internalName));
  }

  private void needs(Type type) {
    switch (type.getSort()) {
      case Type.OBJECT -> references.add(new Reference.ToClass(type.getInternalName()));
      case Type.ARRAY -> needs(type.getElementType());
      case Type.METHOD -> {
        List.of(type.getArgumentTypes()).forEach(this::needs);
        needs(type.getReturnType());
      }
      default -> {}
    }
  }

  private void needsMember(String owner, String member, String descriptor, boolean isStatic) {
    references.add(new Reference.ToMember(owner, new Member(member, descriptor, isStatic)));
  }

  private void needsConstant(Object constant) {
    if (constant instanceof Type type) {
      needs(type);
    } else if (constant instanceof Handle handle) {
      int kind = handle.getTag();
      boolean isStatic =
          kind == Opcodes.H_INVOKESTATIC
              || kind == Opcodes.H_GETSTATIC
              || kind == Opcodes.H_PUTSTATIC;
      needsMember(handle.getOwner(), handle.getName(), handle.getDesc(), isStatic);
    }
  }

  private final class Declarations extends ClassVisitor {
    Declarations() {
      super(Opcodes.ASM9);
    }

    @Override
    public @Nullable FieldVisitor visitField(
        int access, String field, String descriptor, String signature, Object value) {
      declare(access, field, descriptor);
      return null;
    }

    @Override
    public MethodVisitor visitMethod(
        int access,
        String method,
        String descriptor,
        String signature,
        String @Nullable [] exceptions) {
      declare(access, method, descriptor);
      if (exceptions != null) {
        List.of(exceptions).forEach(ScannedClass.this::needsClass);
      }
      return new Instructions();
    }

    private void declare(int access, String member, String descriptor) {
      shape.members().add(new Member(member, descriptor, (access & Opcodes.ACC_STATIC) != 0));
      needs(Type.getType(descriptor));
    }
  }

  private final class Instructions extends MethodVisitor {
    Instructions() {
      super(Opcodes.ASM9);
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String method, String descriptor, boolean isInterface) {
      needsMember(owner, method, descriptor, opcode == Opcodes.INVOKESTATIC);
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String field, String descriptor) {
      needsMember(
          owner, field, descriptor, opcode == Opcodes.GETSTATIC || opcode == Opcodes.PUTSTATIC);
    }

    @Override
    public void visitInvokeDynamicInsn(
        String method, String descriptor, Handle bootstrap, Object... arguments) {
      needs(Type.getType(descriptor));
      List.of(arguments).forEach(ScannedClass.this::needsConstant);
    }

    @Override
    public void visitLdcInsn(Object constant) {
      needsConstant(constant);
    }

    @Override
    public void visitTypeInsn(int opcode, String type) {
      needsClass(type);
    }

    @Override
    public void visitMultiANewArrayInsn(String descriptor, int dimensions) {
      needs(Type.getType(descriptor));
    }

    @Override
    public void visitTryCatchBlock(Label start, Label end, Label handler, @Nullable String type) {
      if (type != null) {
        needsClass(type);
      }
    }
  }
}
