// SPDX-License-Identifier: MIT
pragma solidity ^0.8.19;

library Books {
    struct Layout {
        uint256 status;
        mapping(address => uint256) credit;
        mapping(address => bool) rewarded;
    }

    function layout() internal pure returns (Layout storage books) {
        bytes32 position = keccak256("books.storage");
        assembly {
            books.slot := position
        }
    }

    function pay(address to, uint256 amount) internal {
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "not paid");
    }
}

abstract contract Guarded {
    modifier guarded() {
        Books.Layout storage books = Books.layout();
        require(books.status != 2, "entered");
        books.status = 2;
        _;
        books.status = 1;
    }
}

contract ExitFacet is Guarded {
    function exit() external guarded { // want reentrancy
        Books.Layout storage books = Books.layout();
        Books.pay(msg.sender, books.credit[msg.sender]);
        books.credit[msg.sender] = 0;
    }

    function reward() external guarded {
        Books.Layout storage books = Books.layout();
        require(!books.rewarded[msg.sender], "rewarded");
        Books.pay(msg.sender, 0.01 ether);
        books.rewarded[msg.sender] = true;
    }
}

contract CreditFacet {
    function top() external payable {
        Books.layout().credit[msg.sender] += msg.value;
    }

    function give(address to, uint256 amount) external {
        Books.Layout storage books = Books.layout();
        books.credit[msg.sender] -= amount;
        books.credit[to] += amount;
    }
}
