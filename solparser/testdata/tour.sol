// SPDX-License-Identifier: MIT
// Every construct of the grammar. It mixes versions, so no one compiler takes it.
pragma solidity >=0.4.0 <0.9.0;
pragma experimental "v0.5.0";

import "a.sol";
import "b.sol" as B;
import * as C from "c.sol";
import {D, E as F} from 'd.sol';

type Price is uint128;
using {add as +, Lib.negate as ~} for Price global;
uint constant LIMIT = 1_000 ether;
error Short(uint have, uint);
function add(Price a, Price b) pure returns (Price) { return a; }

interface Token { function send(address payable to, bytes calldata) external returns (bool ok); }
library Lib { enum Side { Buy, Sell } }

abstract contract Vault is Base(1), B.Other layout at 0x10 + 1 {
    using Lib for *;
    struct Entry { uint[2][] amounts; function (uint) external view returns (bool) check; }
    event Paid(address indexed to, uint) anonymous;
    mapping(address owner => mapping(uint => Entry)) public override(Base, B.Other) entries;
    bool transient locked;
    function () internal private hook = idle;
    function (uint) external returns (uint)[] checks;

    modifier guarded virtual { if (!locked) _; else throw; }
    modifier old(uint) { _ }
    constructor() Base(2) payable {}
    receive() external payable {}
    function () external guarded {}

    /** Pays. */
    function pay(uint[] memory list) public override old(1) returns (uint total) {
        (uint a, , Lib.Side side) = split({x: 1, y: [2, .5e-3]});
        (a, , total) = (list[1:][0], hex"00" 'b', -a ** 2);
        var (first, , last) = f();
        Entry storage entry = entries[msg.sender][a > 1 ? a : type(uint).max];
        for (uint i; i < 3; i++) { if (i == 1) continue; else break; }
        while (true) delete entry;
        do { unchecked { total += a << 1; } } while (false);
        try new Vault{salt: "s"}() returns (Vault made) { emit Paid(address(made), 1); }
        catch Error(string memory) { revert Short(1, 2); }
        catch { revert("no"); }
        payable(this).call{value: 1}(new bytes(0));
        assembly ("memory-safe") {
            function halve(x) -> y, z { y := div(x, 2) leave }
            let p, q := halve(entry.slot)
            for { let i } lt(i, 2) { i := add(i, 1) } { if i { break } }
            switch p case 0 { p, q := halve(1) } default { return(0, "") }
            again: dup1 =: p
        }
    }
}
