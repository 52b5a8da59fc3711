pragma solidity ^0.8.24;

enum Side { None, Buy, Sell }

function isBuy(Side side) pure returns (bool) { return side == Side.Buy; }

using {isBuy} for Side global;

interface Gate { function admit(address who) external view; }

contract Root { uint256 total; function set(uint256 n) internal { total = n; } }

contract Middle is Root { function set() internal { total = 0; } }

contract Expressions is Middle {
    Side constant USUAL = Side.Sell;
    Gate gate;

    function knownMemberPicksItsArm() external {
        trade(Side.Buy);
        trade(USUAL);
        trade(Side.None);
    }

    function castKeepsTheValue(uint8 n) external { trade(Side(n)); }

    function settledConditionSkipsTheRest() external { require(true || ++total > 0); }

    function baseHasAnInheritedOverload(uint256 n) external { Middle.set(n); }

    function triedViewIsNoCheck() external {
        try gate.admit(msg.sender) {} catch { total = 1; }
    }

    function calldataIsRepointed(bytes calldata packed) external { address(gate).call(tail(packed)); }

    function trade(Side side) private {
        if (side.isBuy()) total = 1;
        else total = 2;
    }

    function tail(bytes calldata packed) private pure returns (bytes calldata rest) {
        assembly {
            rest.offset := add(packed.offset, 20)
            rest.length := sub(packed.length, 20)
        }
    }
}
