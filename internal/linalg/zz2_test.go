package linalg
import ("testing";"fmt";"math";"math/cmplx";"math/rand/v2")
func TestBig(t *testing.T){ r:=solvers[5]; fmt.Println(best(r,r.input(1000)), best(r,r.input(2000))) }
func TestStress(t *testing.T){
 rng:=rand.New(rand.NewPCG(5,6))
 for it:=range 250 { n:=2+rng.IntN(120); for name,a:=range awkwardSymmetric(n){ if rng.IntN(4)==0 { t.Run(fmt.Sprint(name,n,"-",it),func(t *testing.T){ p:=rng.Perm(n); checkEigensystem(t,filled(n,n,func(i,j int)float64{return a.at(p[i],p[j])}))})}}}
 chk:=func(name string,a *Matrix){ n:=a.Rows; v:=make([]complex128,n); t0:=cpu(); if err:=Eigenvalues(a.clone(),v);err!=nil{t.Error(name,n,err,a.Data[:min(n*n,36)]);return}
  if d:=cpu()-t0; n>=400 {fmt.Println(name,n,d)}
  var s1,s2 complex128; var t1,t2,f float64; for i,z:=range v{s1+=z;s2+=z*z;t1+=a.at(i,i);for j:=range n{t2+=a.at(i,j)*a.at(j,i);f+=a.at(i,j)*a.at(i,j)}}
  if !(cmplx.Abs(s1-complex(t1,0))<=1e-12*math.Sqrt(f)&&cmplx.Abs(s2-complex(t2,0))<=1e-12*f){t.Error(name,n,s1,t1,s2,t2)} }
 for range 200000 { n:=3+rng.IntN(5); d:=2+rng.IntN(3); chk("int",filled(n,n,func(i,j int)float64{return when(rng.IntN(d)==0,float64(2*rng.IntN(2)-1))})) }
 for range 20000 { n:=3+rng.IntN(5); chk("wild",filled(n,n,func(i,j int)float64{return when(rng.IntN(2)==0,float64(2*rng.IntN(2)-1)*math.Pow(10,float64(rng.IntN(40)-20)))})) }
 for e:=1.;e>1e-17;e/=3 { chk("day",&Matrix{4,4,4,[]float64{0,1,0,0, 1,0,e,0, 0,-e,0,1, 0,0,1,0}}) }
 for _,n:=range []int{5,9,21,40,85,110,200}{ for name,a:=range awkwardSymmetric(n){ if name=="huge"||name=="tiny"||name=="extreme"{continue}; chk("nb-"+name,nonBacktracking(a)); chk(name,a)}
  chk("cyc",filled(2*n,2*n,func(i,j int)float64{return when(i==(j+1)%(2*n),1)}))
  chk("grcar",filled(2*n,2*n,func(i,j int)float64{return when(j>=i&&j<i+4,1)-when(j==i-1,1)})) }
 for name,a:=range awkwardSymmetric(400){ if name=="complete"||name=="star"||name=="bipartite"||name=="extreme"||name=="graded"||name=="cycle"||name=="barbell"{s:=newScratch(400);t0:=cpu();runVectors(a,s);fmt.Println("sym",name,cpu()-t0)}}
}
