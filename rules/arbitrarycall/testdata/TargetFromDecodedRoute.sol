// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";

contract Bridger {
    using SafeERC20 for IERC20;

    address private keeper = msg.sender;
    mapping(address => bool) private exchanges;

    function allow(address exchange) external {
        require(msg.sender == keeper);
        exchanges[exchange] = true;
    }

    function bridge(IERC20 asset, uint256 amount, bytes calldata route) external {
        asset.safeTransferFrom(msg.sender, address(this), amount);
        (address exchange, bytes memory order) = abi.decode(route, (address, bytes));
        _trade(exchange, order);
    }

    function bridgeThrough(address exchange, bytes calldata order) external {
        require(exchanges[exchange]);
        (bool done,) = exchange.call(order); // want arbitrary-call note
        require(done);
    }

    function _trade(address exchange, bytes memory order) private {
        (bool done,) = exchange.call(order); // want arbitrary-call
        require(done);
    }
}
