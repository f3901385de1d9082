"""Write the fixtures with the programs that users have: run it in this folder.

Everything in same/ holds one made-up weighted graph, and everything in binary/ its links alone.
"""

import gzip
from pathlib import Path

import networkx as nx  # type: ignore[import-untyped]
import numpy as np
import openpyxl  # type: ignore[import-untyped]
import pandas as pd  # type: ignore[import-untyped]
from scipy import io, sparse  # type: ignore[import-untyped]

NAMES = ["amygdala", "caudate", "insula", "pallidum", "putamen", "thalamus"]
LINKS = [
    (0, 1, 3),
    (0, 2, 0.5),
    (1, 2, 1.25),
    (1, 4, 7),
    (2, 3, 2),
    (3, 5, 12.75),
    (4, 5, 1),
]
G = nx.Graph()
G.add_weighted_edges_from(LINKS)  # declares node 4 before node 3
NAMED = nx.relabel_nodes(G, dict(enumerate(NAMES)))
A = nx.to_numpy_array(G, nodelist=range(6))
FRAME = pd.DataFrame(A, index=NAMES, columns=NAMES)


def same() -> None:
    np.savetxt("same/savetxt.txt", A)
    np.savetxt("same/savetxt-header.CSV", A, delimiter=",", fmt="%g", header="made up")
    np.savetxt("same/upper.tsv", np.triu(A), delimiter="\t", fmt="%g")
    np.savetxt("same/savetxt-edges.txt", np.array(LINKS))
    Path("same/matrix.csv.gz").write_bytes(
        gzip.compress(FRAME.to_csv().encode(), mtime=0)
    )
    FRAME.to_csv("same/german.csv", sep=";", decimal=",", encoding="utf-8-sig")
    FRAME.to_csv("same/utf16.txt", sep="\t", encoding="utf-16", lineterminator="\r\n")
    FRAME[NAMES[::-1]].to_csv("same/columns-reversed.csv")
    FRAME.where(np.tri(6, k=-1, dtype=bool)).to_csv("same/lower-labelled.csv")
    FRAME.where(~np.tri(6, dtype=bool)).to_csv("same/upper-labelled.csv")
    pd.DataFrame(A).to_csv("same/numbered.csv")
    pd.DataFrame(A).to_csv("same/numbered-columns.csv", index=False)
    pd.DataFrame(A).to_csv("same/numbered-rows.csv", header=False)
    FRAME.to_excel("same/labelled.xlsx", startrow=2, startcol=1)
    nx.to_pandas_edgelist(NAMED).to_csv("same/pandas-edges.csv")
    nx.to_pandas_edgelist(G).to_excel("same/edges.xlsx", index=False)
    nx.write_edgelist(G, "same/networkx.edgelist")
    nx.write_weighted_edgelist(NAMED, "same/named.txt")
    for stem, g in {"numbered": G, "named": NAMED}.items():
        nx.write_graphml(g, f"same/{stem}.graphml")
        nx.write_gml(g, f"same/{stem}.gml")
        nx.write_pajek(g, f"same/{stem}.net")
    nx.write_graphml(G.to_directed(), "same/directed.graphml")
    io.mmwrite("same/array.mtx", A)
    io.mmwrite("same/symmetric.mtx", sparse.coo_array(A))
    io.mmwrite("same/general.mtx", sparse.coo_array(A), symmetry="general")
    io.savemat("same/plain.mat", {"A": A, "note": "made up", "ages": np.arange(4)})
    io.savemat("same/version4.mat", {"A": A, "note": "made up"}, format="4")
    io.savemat("same/single.mat", {"A": A.astype("f4")}, do_compression=True)
    io.savemat(
        "same/sparse.mat", {"Problem": {"A": sparse.csc_array(A)}}, do_compression=True
    )
    for kind in ["<f8", ">f8", "<f4", "<f2", "<c16"]:
        np.save(
            f"same/{'big' if kind[0] == '>' else 'little'}-{kind[1:]}.npy",
            A.astype(kind),
        )
    np.savez("same/stored.npz", A=A, ages=np.arange(4), names=NAMES)
    np.savez_compressed("same/deflated.npz", A)
    for layout in ["csr", "csc", "coo", "dia"]:
        sparse.save_npz(f"same/{layout}.npz", sparse.coo_array(A).asformat(layout))


def binary() -> None:
    links = A > 0
    nx.write_graph6(nx.from_numpy_array(links), "binary/networkx.g6")
    nx.write_edgelist(nx.Graph(list(G.edges)), "binary/networkx.txt")
    io.savemat("binary/logical.mat", {"A": links})
    io.savemat("binary/sparse-logical.mat", {"A": sparse.csc_array(links)})
    io.mmwrite("binary/pattern.mtx", sparse.coo_array(A), field="pattern")
    pd.DataFrame(links).to_csv("binary/truth.csv", header=False, index=False)
    for kind in ["bool", "int8", "uint16", "int64"]:
        np.save(f"binary/{kind}.npy", links.astype(kind))
    np.savetxt("binary/TU/TU_A.txt", np.argwhere(links) + 1, fmt="%d, %d")
    np.savetxt("binary/TU/TU_graph_indicator.txt", np.ones(6), fmt="%d")


def stacks() -> None:
    """A matrix that is k times A can be told by its weights."""
    last = A[:, :, None] * np.arange(1, 4)
    bands = A[:, :, None, None] * (10 * np.arange(1, 3)[:, None] + np.arange(1, 4))
    cells = np.empty(3, dtype=object)
    cells[:] = [A, 2 * A, 3 * A]
    people = np.array(
        [(k * A, 20 + k) for k in (1, 2, 3)], dtype=[("fc", "O"), ("age", "O")]
    )
    variables = {"last": last, "coh": bands, "subj": cells, "people": people}
    others = {
        "cube": A[:, :, None] * np.arange(1, 7),
        "z": A * 1j,
        "arcs": np.triu(A) - np.tril(A),
    }
    io.savemat("stacks.mat", variables | others, do_compression=True)
    np.save("first.npy", np.ascontiguousarray(last.T))
    np.save("fortran.npy", np.asfortranarray(last))
    np.save("negative.npy", np.array([[0, -300], [2, 0]], dtype=">i2"))
    np.savez_compressed("two.npz", **{"band.1": A, "band.2": 2 * A}, allow_pickle=False)


def workbooks() -> None:
    with pd.ExcelWriter("two-sheets.xlsx") as writer:
        FRAME.to_excel(writer, sheet_name="rest")
        (2 * FRAME).to_excel(writer, sheet_name="task")
    book = openpyxl.Workbook()
    for row in [
        ["Made-up subjects"],
        [],
        ["id", "group", "age"],
        [7, "a", 23.456],
        [12, "b", "n/a"],
    ]:
        book.active.append(row)
    for cell in ["A4", "A5"]:
        book.active[cell].number_format = "000"
    book.active["C4"].number_format = "0"
    book.save("subjects.xlsx")


if __name__ == "__main__":
    for folder in ["same", "binary/TU"]:
        Path(folder).mkdir(parents=True, exist_ok=True)
    same()
    binary()
    stacks()
    workbooks()
