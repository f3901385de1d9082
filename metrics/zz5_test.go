package metrics
import ("testing";"fmt";"runtime";"math/rand/v2";"github.com/runexp/runexp/graph";"github.com/runexp/runexp/graph/generate")
func TestZZBig(t *testing.T){
 rng:=rand.New(rand.NewPCG(1,2))
 d:=func(m generate.Model)*graph.Graph{g,err:=generate.Graph(m,generate.Options{},rng); if err!=nil{panic(err)}; return g}
 ba:=func(n,k int)*graph.Graph{return d(&generate.BarabasiAlbert{Nodes:n,Attach:k})}
 gr:=func(r,c int)*graph.Graph{return d(&generate.Grid{Rows:r,Columns:c})}
 run:=func(name string,m Metric,a,b *graph.Graph,re Reuse){ runtime.GC();runtime.GC(); var s,e runtime.MemStats; runtime.ReadMemStats(&s); t0:=zzNow(); v,err:=Compare(m,Prepare(a),Prepare(b),re); el:=zzNow().Sub(t0); runtime.ReadMemStats(&e); c:=m.Cost(sizeOf(a),ReuseNone)
  fmt.Printf("%s %s %v %v: %v (est %.3fs) alloc %.1fMB (est %.1f)\n",name,m.Traits().Name,v,err,el,c.PairSeconds,float64(e.TotalAlloc-s.TotalAlloc)/1e6,c.WorkBytes/1e6)}
 run("ba100k",&Euclidean{},ba(100000,3),ba(100000,3),0)
 run("ba30k",&Schieber{},ba(30000,3),ba(30000,3),0)
 run("grid100",&Schieber{},gr(100,100),gr(100,100),0)
 run("grid140",&Schieber{},gr(140,140),gr(2,2),0)
 run("path10k",&Schieber{},gr(1,10000),gr(1,10000),0)
 run("ba700",&Diffusion{},ba(700,3),ba(700,3),0)
 run("dense700",&Diffusion{},ba(700,300),ba(700,300),0)
 run("dense700",&Schieber{},ba(700,300),ba(700,300),0)
 run("path700",&Diffusion{},gr(1,700),d(&generate.WattsStrogatz{Nodes:700,Neighbors:2}),0)
}
func BenchmarkZZDirect(b *testing.B){ gs:=zzLoad("ms"); x,y:=Prepare(gs[0]),Prepare(gs[1]); w:=new(diffusionWork); w.ends.Set(x.Components(),y.Components()); m:=&Diffusion{}; for b.Loop(){m.directly(w,x,y)}}
