package dev.firesteel.launcher.check;

import dev.firesteel.launcher.check.Reference.Member;
import dev.firesteel.launcher.check.Reference.Use;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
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

/** What a class needs of others: for its declarations, and in each of its methods. */
final class ClassCode extends ClassVisitor {
  /** Reflection, and so serialization, loads all of these at once. */
  final Body declarations = new Body();

  final Map<Member, Body> methods = new LinkedHashMap<>();

  private ClassCode() {
    super(Opcodes.ASM9);
  }

  static ClassCode read(ClassReader reader) {
    ClassCode code = new ClassCode();
    reader.accept(code, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    if (reader.getSuperName() != null) {
      code.declarations.needsClass(reader.getSuperName());
    }
    List.of(reader.getInterfaces()).forEach(code.declarations::needsClass);
    return code;
  }

  Set<Reference> allReferences() {
    Set<Reference> all = new HashSet<>(declarations.references);
    methods.values().forEach(body -> all.addAll(body.references));
    return all;
  }

  @Override
  public @Nullable FieldVisitor visitField(
      int access, String name, String descriptor, String signature, Object value) {
    declarations.needs(Type.getType(descriptor));
    return null;
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String @Nullable [] thrown) {
    declarations.needs(Type.getType(descriptor));
    if (thrown != null) {
      List.of(thrown).forEach(declarations::needsClass);
    }
    Body body = new Body();
    methods.put(Member.of(access, name, descriptor), body);
    return body;
  }

  static final class Body extends MethodVisitor {
    final Set<Reference> references = new LinkedHashSet<>();

    /** The classes that it makes objects of, and the interfaces of its lambdas. */
    final Set<String> created = new LinkedHashSet<>();

    final Set<String> classLiterals = new LinkedHashSet<>();
    final Set<String> texts = new LinkedHashSet<>();
    boolean loadsClassesByName;

    Body() {
      super(Opcodes.ASM9);
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean isInterface) {
      if (owner.startsWith("[")) {
        needsClass(owner);
        return;
      }
      boolean isVirtual = opcode == Opcodes.INVOKEVIRTUAL || opcode == Opcodes.INVOKEINTERFACE;
      Member method = new Member(name, descriptor, opcode == Opcodes.INVOKESTATIC);
      references.add(
          new Reference.ToMember(
              owner, method, isVirtual ? Use.VIRTUAL_CALL : Use.DIRECT_CALL, isInterface));
      loadsClassesByName |=
          descriptor.startsWith("(Ljava/lang/String;") && descriptor.endsWith(")Ljava/lang/Class;");
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
      boolean isStatic = opcode == Opcodes.GETSTATIC || opcode == Opcodes.PUTSTATIC;
      references.add(
          new Reference.ToMember(owner, new Member(name, descriptor, isStatic), Use.FIELD, false));
    }

    @Override
    public void visitInvokeDynamicInsn(
        String name, String descriptor, Handle bootstrap, Object... arguments) {
      needs(Type.getType(descriptor));
      if (Type.getReturnType(descriptor).getSort() == Type.OBJECT) {
        created.add(Type.getReturnType(descriptor).getInternalName());
      }
      needsHandle(bootstrap);
      List.of(arguments).forEach(this::visitLdcInsn);
    }

    @Override
    public void visitLdcInsn(Object constant) {
      if (constant instanceof Type type) {
        needs(type);
        if (type.getSort() == Type.OBJECT) {
          classLiterals.add(type.getInternalName());
        }
      } else if (constant instanceof Handle handle) {
        needsHandle(handle);
      } else if (constant instanceof String text) {
        texts.add(text);
      }
    }

    @Override
    public void visitTypeInsn(int opcode, String type) {
      needsClass(type);
      if (opcode == Opcodes.NEW) {
        created.add(type);
      }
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

    private void needsHandle(Handle handle) {
      int opcode =
          switch (handle.getTag()) {
            case Opcodes.H_GETFIELD, Opcodes.H_PUTFIELD -> Opcodes.GETFIELD;
            case Opcodes.H_GETSTATIC, Opcodes.H_PUTSTATIC -> Opcodes.GETSTATIC;
            case Opcodes.H_INVOKESTATIC -> Opcodes.INVOKESTATIC;
            case Opcodes.H_INVOKESPECIAL, Opcodes.H_NEWINVOKESPECIAL -> Opcodes.INVOKESPECIAL;
            default -> Opcodes.INVOKEVIRTUAL;
          };
      if (handle.getDesc().startsWith("(")) {
        visitMethodInsn(
            opcode, handle.getOwner(), handle.getName(), handle.getDesc(), handle.isInterface());
      } else {
        visitFieldInsn(opcode, handle.getOwner(), handle.getName(), handle.getDesc());
      }
      if (handle.getTag() == Opcodes.H_NEWINVOKESPECIAL) {
        created.add(handle.getOwner());
      }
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
  }
}
