// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";

library BridgeState {
    struct Layout { address owner; mapping(address => bool) venues; address sink; }

    function layout() internal pure returns (Layout storage state) {
        bytes32 slot = keccak256("bridge.state");
        assembly { state.slot := slot }
    }
}

struct Hop { address venue; address token; uint256 amount; bytes order; }

library Hops {
    function run(Hop calldata hop) internal {
        (bool ok,) = hop.venue.call{value: hop.token == address(0) ? hop.amount : 0}(hop.order);
        require(ok);
    }
}

contract CheckedSwapFacet {
    using SafeERC20 for IERC20;

    function swap(Hop calldata hop) external payable {
        IERC20(hop.token).safeTransferFrom(msg.sender, address(this), hop.amount);
        require(BridgeState.layout().venues[hop.venue]);
        Hops.run(hop); // want arbitrary-call note
    }
}

contract RefuelFacet {
    function refuel(Hop calldata hop) external payable {
        Hops.run(hop); // want arbitrary-call
        payable(BridgeState.layout().sink).transfer(address(this).balance);
    }
}

contract VenueFacet {
    function list(address venue) external {
        require(msg.sender == BridgeState.layout().owner);
        BridgeState.layout().venues[venue] = true;
    }
}
