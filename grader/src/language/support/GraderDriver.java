// It has a package of its own, so that no class of the student's hides one of the library's.
// It uses no lambdas, which would slow both javac and its start.
package nqueens.grader;

import java.io.*;
import java.lang.reflect.*;
import java.util.*;

/**
 * Calls one method of the student's, whatever its visibility.
 * Arguments: the class, the method, what its parameters get, and "line" or "boards" for the form of the replies.
 */
public class GraderDriver extends Thread {
    static PrintStream replies = System.out;
    static String[] roles;

    public static void main(String[] args) throws Exception {
        Runtime.getRuntime().addShutdownHook(new GraderDriver());
        serve(args);
        Runtime.getRuntime().halt(0);
    }

    static void serve(String[] args) throws Exception {
        BufferedReader calls = new BufferedReader(new InputStreamReader(System.in));
        System.setOut(new PrintStream(new OutputStream() { public void write(int ignored) {} }));
        System.setIn(new ByteArrayInputStream(new byte[0]));
        Class<?> owner = Class.forName(args[0]);
        roles = args[2].isEmpty() ? new String[0] : args[2].split(",");
        Method method = method(owner, args[1]);
        for (String line; (line = calls.readLine()) != null; ) {
            String[] words = line.trim().split(" ");
            int[] call = new int[words.length];
            for (int i = 0; i < call.length; i++) call[i] = Integer.parseInt(words[i]);
            try {
                replies.println(args[3].equals("boards") ? boards(owner, method, call[0]) : reply(owner, method, call));
            } catch (InvocationTargetException thrown) {
                System.err.print("Exception in thread \"main\" ");
                thrown.getCause().printStackTrace();
                if (args[3].equals("boards")) Runtime.getRuntime().halt(1);
                replies.println("error " + thrown.getCause().toString().replace('\n', ' '));
            } catch (ReflectiveOperationException | IllegalArgumentException | ClassCastException unfit) {
                replies.println("uncallable");
            }
        }
    }

    /** Runs where the method calls System.exit, which is no answer, whatever its status. */
    public void run() {
        replies.println("error it ended the program without returning");
        Runtime.getRuntime().halt(1);
    }

    static Method method(Class<?> owner, String name) throws NoSuchMethodException {
        for (Method method : owner.getDeclaredMethods()) {
            if (method.getName().equals(name) && method.getParameterCount() == roles.length) {
                method.setAccessible(true);
                return method;
            }
        }
        throw new NoSuchMethodException(name);
    }

    static String boards(Class<?> owner, Method method, int n) throws ReflectiveOperationException {
        Object[] boards = items(method.invoke(Modifier.isStatic(method.getModifiers()) ? null : instance(owner, n), n));
        StringBuilder text = new StringBuilder();
        for (Object board : boards) draw(board, text);
        return text.append(boards.length).append(" solutions").toString();
    }

    static void draw(Object part, StringBuilder text) {
        if (part instanceof CharSequence) text.append(part).append('\n');
        else if (part instanceof Character) text.append(part);
        else if (part instanceof Number || part instanceof Boolean) text.append(cells(part));
        else {
            for (Object item : items(part)) draw(item, text);
            text.append('\n');
        }
    }

    static Object[] items(Object list) {
        if (list instanceof Collection) return ((Collection<?>) list).toArray();
        Object[] items = new Object[list == null ? 0 : Array.getLength(list)];
        for (int i = 0; i < items.length; i++) items[i] = Array.get(list, i);
        return items;
    }

    static String reply(Class<?> owner, Method method, int[] call) throws ReflectiveOperationException {
        Object self = Modifier.isStatic(method.getModifiers()) ? null : instance(owner, call[0]);
        Object board = null;
        Object[] arguments = new Object[method.getParameterCount()];
        for (int i = 0; i < arguments.length; i++) {
            Class<?> type = method.getParameterTypes()[i];
            boolean isSize = type == int.class || type == Integer.class || type == long.class;
            if (roles[i].equals("unused")) arguments[i] = Array.get(Array.newInstance(type, 1), 0);
            else arguments[i] = isSize ? (Object) call[0] : (board = board(type, call));
        }
        if (board != null) setSizeFields(owner, self, call[0]);
        Object result = method.invoke(self, arguments);
        if (result == null && arguments.length == 0) result = storedCount(owner, self);
        if (result instanceof Boolean) return ((Boolean) result ? "1" : "0") + cells(board);
        if (result instanceof Number) return result + cells(board);
        if (method.getReturnType() == void.class) return "void" + cells(board);
        return result == null ? "null" : "void" + cells(result);
    }

    /** What the class's one getter for a count returns; null where it has none, or several. */
    static Object storedCount(Class<?> owner, Object self) throws ReflectiveOperationException {
        List<Method> getters = new ArrayList<>();
        for (Method method : owner.getDeclaredMethods()) {
            boolean isNumber = method.getReturnType() == int.class || method.getReturnType() == long.class;
            if (isNumber && method.getParameterCount() == 0 && method.getName().matches("(?i)get.*(count|solution).*")) getters.add(method);
        }
        if (getters.size() != 1) return null;
        getters.get(0).setAccessible(true);
        return getters.get(0).invoke(self);
    }

    static Object only;

    static Object instance(Class<?> owner, int n) throws ReflectiveOperationException {
        for (Constructor<?> constructor : owner.getDeclaredConstructors()) {
            constructor.setAccessible(true);
            if (Arrays.equals(constructor.getParameterTypes(), new Class<?>[] {int.class})) return constructor.newInstance(n);
        }
        Constructor<?> plain = owner.getDeclaredConstructor();
        plain.setAccessible(true);
        return only != null ? only : (only = plain.newInstance());
    }

    /** A method may read n from a field that main would have set. */
    static void setSizeFields(Class<?> owner, Object self, int n) throws IllegalAccessException {
        for (Field field : owner.getDeclaredFields()) {
            boolean isSize = field.getName().matches("(?i)n|size|board_?size") && field.getType() == int.class;
            if (isSize && !Modifier.isFinal(field.getModifiers()) && (self != null || Modifier.isStatic(field.getModifiers()))) {
                field.setAccessible(true);
                field.setInt(self, n);
            }
        }
    }

    static Object board(Class<?> type, int[] call) {
        if (call.length < 3) throw new IllegalArgumentException();
        int rows = call[1], columns = call[2];
        if (rows == 0) return row(type, call, 3, columns);
        if (!type.isArray()) throw new IllegalArgumentException();
        Object grid = Array.newInstance(type.getComponentType(), rows);
        for (int i = 0; i < rows; i++) Array.set(grid, i, row(type.getComponentType(), call, 3 + i * columns, columns));
        return grid;
    }

    static Object row(Class<?> type, int[] call, int start, int length) {
        List<Integer> list = new ArrayList<>();
        for (int i = 0; i < length; i++) list.add(call[start + i]);
        if (!type.isArray()) return list;
        Object row = Array.newInstance(type.getComponentType(), length);
        for (int i = 0; i < length; i++) Array.set(row, i, type == boolean[].class ? (Object) (list.get(i) != 0) : list.get(i));
        return row;
    }

    static String cells(Object board) {
        if (board == null) return "";
        if (board instanceof Boolean) return (Boolean) board ? " 1" : " 0";
        if (board instanceof Number) return " " + board;
        StringBuilder text = new StringBuilder();
        for (Object item : items(board)) text.append(cells(item));
        return text.toString();
    }
}
