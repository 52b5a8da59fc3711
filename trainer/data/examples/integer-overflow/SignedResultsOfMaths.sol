pragma solidity ^0.8.21;

import {Exponents} from "maths/Exponents.sol";
import {Units} from "maths/Units.sol";

interface ICurve {
    function costOf(uint256 count) external view returns (int256);
}

// A power or an exponential is never negative, although its type is signed.
contract RisingBonds {
    struct Claim { address author; uint256 depth; uint256 bond; }
    Claim[] public claims;
    mapping(address => uint256) public weight;
    int256 public growth = 1.1e18;
    ICurve public curve;

    function post(uint64 depth) external payable {
        int256 factor = Exponents.pow(growth, int256(uint256(depth)) * 1e18);
        require(msg.value >= uint256(factor) / 1e3);
        claims.push(Claim(msg.sender, depth, msg.value));
    }

    function decay(uint32 periods) external {
        int256 kept = Exponents.exp(growth, -int256(uint256(periods)));
        weight[msg.sender] = weight[msg.sender] * uint256(kept) / 1e18;
    }

    function rescale(uint64 units) external {
        weight[msg.sender] = uint256(Units.scale(growth, units));
    }

    function buy(uint128 count) external payable {
        require(msg.value == uint256(curve.costOf(count) + int256(uint256(count))));
        weight[msg.sender] += count;
    }
}
