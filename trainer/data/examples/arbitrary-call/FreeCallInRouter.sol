// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";

contract SwapRouter {
    using SafeERC20 for IERC20;

    struct Step { address target; uint256 value; bytes data; }

    address owner;
    address aggregator;
    mapping(address => bool) listed;
    mapping(address => bool) denied;
    mapping(address => mapping(bytes4 => bool)) listedMethod;

    function list(address target, bytes4 method) external {
        require(msg.sender == owner);
        listed[target] = true;
        listedMethod[target][method] = true;
    }

    function deny(address target) external {
        require(msg.sender == owner);
        denied[target] = true;
    }

    function swap(IERC20 token, uint256 amount, address target, bytes calldata data) external {
        token.safeTransferFrom(msg.sender, address(this), amount);
        (bool ok,) = target.call(data); // want arbitrary-call
        require(ok);
    }

    function swapEther(address target, bytes calldata data) external payable {
        (bool ok,) = target.call{value: msg.value}(data); // want arbitrary-call
        require(ok);
    }

    function swapUnlessDenied(address target, bytes calldata data) external {
        require(!denied[target] && target != address(this));
        (bool ok,) = target.call(data); // want arbitrary-call
        require(ok);
    }

    function swapUnlessTransfer(address target, bytes calldata data) external {
        require(bytes4(data[:4]) != 0x23b872dd);
        (bool ok,) = target.call(data); // want arbitrary-call
        require(ok);
    }

    function route(Step[] calldata steps) external payable {
        for (uint256 i; i < steps.length; i++) {
            (bool ok,) = steps[i].target.call{value: steps[i].value}(steps[i].data); // want arbitrary-call
            require(ok);
        }
    }

    function routePacked(bytes calldata packed) external {
        (address target, bytes memory data) = abi.decode(packed, (address, bytes));
        assembly {
            if iszero(call(gas(), target, 0, add(data, 32), mload(data), 0, 0)) { revert(0, 0) } // want arbitrary-call
        }
    }

    function routeNamed(address target, bytes4 method, address a, address b, uint256 c) external {
        (bool ok,) = target.call(abi.encodeWithSelector(method, a, b, c)); // want arbitrary-call
        require(ok);
    }

    function swapListed(address target, bytes calldata data) external {
        require(listed[target]);
        (bool ok,) = target.call(data); // want arbitrary-call note
        require(ok);
    }

    function routeListed(Step[] calldata steps) external payable {
        for (uint256 i; i < steps.length; i++) require(listed[steps[i].target]);
        for (uint256 j; j < steps.length; j++) {
            (bool ok,) = steps[j].target.call{value: steps[j].value}(steps[j].data); // want arbitrary-call note
            require(ok);
        }
    }

    function swapOnAggregator(bytes calldata data) external {
        (bool ok,) = aggregator.call(data); // want arbitrary-call note
        require(ok);
    }

    function swapListedMethod(address target, bytes calldata data) external {
        require(listedMethod[target][bytes4(data[:4])]);
        (bool ok,) = target.call(data);
        require(ok);
    }

    function swapOneMethod(bytes calldata data) external {
        require(bytes4(data) == 0x12aa3caf);
        (bool ok,) = aggregator.call(data);
        require(ok);
    }

    function notify(address receiver, bytes calldata data) external {
        (bool ok,) = receiver.call(abi.encodeWithSignature("onSwap(address,bytes)", msg.sender, data));
        require(ok);
    }

    function rescue(address target, bytes calldata data) external {
        require(msg.sender == owner);
        (bool ok,) = target.call(data);
        require(ok);
    }
}
